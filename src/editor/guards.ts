import type { Request } from "express";
import type { SiteUrl } from "../content/values/site-url.ts";

export const EDITOR_HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; frame-src 'self'; img-src 'self' https: data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "X-Robots-Tag": "noindex",
};

/** The CSRF check. Browsers send `Origin` or `Sec-Fetch-Site`, so a request with neither was not forged in one. */
export function isCrossSite({ headers }: Request, siteUrl: SiteUrl): boolean {
  const { origin, host, "sec-fetch-site": site } = headers;
  if (site) return site !== "same-origin" && site !== "none";
  return origin !== undefined && origin !== siteUrl.origin && URL.parse(origin)?.host !== host;
}
