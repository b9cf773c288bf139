import { hash } from "node:crypto";
import { DomUtils, parseDocument } from "htmlparser2";
import type { Settings } from "../content/structure/settings.ts";
import { FRAME_HOSTS } from "../html/sanitise.ts";

/** Where a service's script reports to, beyond the origins that its snippet names. */
const REPORTS_TO: Record<string, string[]> = {
  "www.googletagmanager.com": [
    "https://*.google-analytics.com",
    "https://*.analytics.google.com",
    "https://analytics.google.com",
    "https://*.googletagmanager.com",
    "https://www.google.com/g/collect",
  ],
  "static.cloudflareinsights.com": ["https://cloudflareinsights.com"],
  "cloud.umami.is": ["https://gateway.umami.is", "https://api-gateway.umami.dev"],
};

/** Sent with every public answer. Behind the sanitiser, the policy is a second wall: only the owner's scripts run. */
export function siteHeaders({ analytics, allowedOrigins, noindex }: Settings): Record<string, string> {
  const { origins, hashes } = sourcesOf(analytics);
  const hosts = origins.map((origin) => origin.replace(/.*\/\//, "").toLowerCase());
  const collectors = Object.entries(REPORTS_TO).flatMap(([host, to]) => (hosts.includes(host) ? to : []));
  const policy = {
    "default-src": ["'none'"],
    "script-src": [...origins, ...allowedOrigins, ...hashes],
    "connect-src": ["'self'", ...origins, ...collectors, ...allowedOrigins],
    "style-src": ["'self'"],
    "font-src": ["'self'"],
    "img-src": ["'self'", "https:", "data:"],
    "media-src": ["'self'", "https:"],
    "frame-src": FRAME_HOSTS,
    "form-action": ["'self'"],
    "base-uri": ["'none'"],
    "frame-ancestors": ["'self'"],
  };
  const directives = Object.entries(policy).filter(([, sources]) => sources.length > 0);
  return {
    "Content-Security-Policy": directives.map(([name, sources]) => `${name} ${sources.join(" ")}`).join("; "),
    "X-Content-Type-Options": "nosniff",
    ...(noindex && { "X-Robots-Tag": "noindex" }),
  };
}

/** Every origin that a snippet names anywhere, even in a comment, and the hash of each inline script. */
function sourcesOf(snippet: string) {
  // Browsers hash a script after they have normalised its line ends.
  const scripts = DomUtils.getElementsByTagName("script", parseDocument(snippet.replace(/\r\n?/g, "\n")));
  const named = snippet.matchAll(/(?:https?:\/\/|(?<=["'])\/\/)((?:\*\.)?[a-z0-9.-]+(?::\d+)?)/gi);
  const origins = Array.from(named, ([url, host = ""]) => (url.startsWith("//") ? host : url));
  if (scripts.some(({ attribs }) => /^\/[^/]/.test(attribs.src ?? ""))) origins.push("'self'");
  const inline = scripts.map((script) => DomUtils.textContent(script)).filter(Boolean);
  return {
    origins: [...new Set(origins)],
    hashes: inline.map((code) => `'sha256-${hash("sha256", code, "base64")}'`),
  };
}
