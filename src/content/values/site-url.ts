import { encodePath, normalisePath } from "./paths.ts";

/** The site's public address. Every link is built from it, and never from a request's `Host`. */
export class SiteUrl {
  readonly origin: string;
  /** Encoded; empty for a site at the root of its domain. */
  readonly basePath: string;

  constructor(url: string) {
    const { origin, pathname } = new URL(url);
    this.origin = origin;
    this.basePath = pathname.replace(/\/+$/, "");
  }

  href(path: string): string {
    return path === "/" ? this.basePath || "/" : this.basePath + encodePath(path);
  }

  url(path: string): string {
    return this.origin + this.href(path);
  }

  /** What follows the base path in a request's address, or nothing if the request is not for this site. */
  within(requestUrl: string): string | undefined {
    if (!requestUrl.startsWith(this.basePath)) return undefined;
    const rest = requestUrl.slice(this.basePath.length);
    if (rest.startsWith("/")) return rest;
    return rest === "" || rest.startsWith("?") ? `/${rest}` : undefined;
  }

  /** The site path that an absolute address stands for, if it is one of ours. */
  pathOf(url: string): string | undefined {
    const parsed = URL.parse(url);
    const rest = parsed?.origin === this.origin ? this.within(parsed.pathname) : undefined;
    return rest && normalisePath(rest);
  }
}
