import { FRAME_HOSTS } from "../html/sanitise.ts";

/** Sent with every public answer. Behind the sanitiser, the policy is a second wall: no script runs. */
export function siteHeaders(): Record<string, string> {
  const policy = [
    "default-src 'none'",
    "style-src 'self'",
    "font-src 'self'",
    "img-src 'self' https: data:",
    "media-src 'self' https:",
    `frame-src ${FRAME_HOSTS.map((host) => `https://${host}`).join(" ")}`,
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'self'",
  ];
  return { "Content-Security-Policy": policy.join("; "), "X-Content-Type-Options": "nosniff" };
}
