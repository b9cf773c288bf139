import { findAddress } from "../content/addresses/addresses.ts";
import { listAt } from "../content/derived/list-addresses.ts";
import { isReserved, OWN_PATHS } from "../content/values/own-paths.ts";
import { normalisePath } from "../content/values/paths.ts";
import { imageFormerlyAt } from "../media/former-addresses.ts";
import type { PageContext } from "./theme.ts";

/**
 * The one rule for a link that someone wrote, in an article or a setting. On a site under `/blog`, `/pricing`
 * leads to our page if we have one there, and otherwise to the surrounding site's.
 */
export function linkTo(context: PageContext, written: string): string {
  const { siteUrl } = context;
  const [, path, suffix] = (siteUrl.basePath && /^(\/(?!\/)[^?#]*)(.*)/s.exec(written)) || [];
  if (path === "/") return siteUrl.href(path) + suffix;
  return path && isOurs(context, normalisePath(path)) ? siteUrl.basePath + written : written;
}

function isOurs(context: PageContext, path: string): boolean {
  const { db } = context;
  // These two patterns also match the surrounding site's files, and links that have the base path already.
  if (OWN_PATHS.markdown.test(path)) return Boolean(findAddress(db, path.replace(OWN_PATHS.markdown, "")));
  const feedLanguage = OWN_PATHS.feed.exec(path)?.[1];
  if (feedLanguage) return listAt(context, `/${feedLanguage}`)?.lang === feedLanguage;
  // Only the root of a domain has a robots.txt.
  if (isReserved(path)) return !OWN_PATHS.robots.test(path);
  return Boolean(findAddress(db, path) ?? listAt(context, path) ?? imageFormerlyAt(db, path));
}
