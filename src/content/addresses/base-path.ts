import type { Db } from "../../db/db.ts";
import { findHub, hasLiveArticlesBelow } from "../structure/hubs.ts";
import { ancestorsOf, normalisePath, pathProblem } from "../values/paths.ts";
import type { SiteUrl } from "../values/site-url.ts";
import { findAddress } from "./addresses.ts";

/**
 * The site path that a writer means by a normalised path. On a site under `/blog`, `/blog/hello` means `/hello`, or
 * it would be published at `/blog/blog/hello`. What is published at such an address already stays there, and a
 * hub stays together with the articles below it.
 */
export function pathMeant(db: Db, siteUrl: SiteUrl, path: string): string {
  const rest = afterBasePath(siteUrl, path);
  if (!rest || pathProblem(rest)) return path;
  const isInUse =
    findAddress(db, path) ??
    [path, ...ancestorsOf(path).slice(1)].find((above) => findHub(db, above)) ??
    hasLiveArticlesBelow(db, path);
  return isInUse ? path : rest;
}

/** As `pathMeant`, where the home page can be meant too: by a type's list, or a redirect's target. */
export const listPathMeant = (db: Db, siteUrl: SiteUrl, path: string): string =>
  afterBasePath(siteUrl, path) === "/" && !findAddress(db, path) ? "/" : pathMeant(db, siteUrl, path);

/** What follows the base path in a site path that repeats it. */
export function afterBasePath(siteUrl: SiteUrl, path: string): string | undefined {
  const base = normalisePath(siteUrl.basePath);
  return base && `${path}/`.startsWith(`${base}/`) ? path.slice(base.length) || "/" : undefined;
}
