import { prepared } from "../../db/prepared.ts";
import { type Collection, listAt, pathOfList, type Structure } from "../derived/list-addresses.ts";
import { ANY_LANGUAGE } from "../derived/update-lists.ts";
import type { SiteUrl } from "../values/site-url.ts";
import { findAddress } from "./addresses.ts";
import { type Resolution, resolve } from "./resolve.ts";

/** A page to send a reader to, and the language that it is in. */
export interface Destination {
  path: string;
  lang: string;
}

export function listInLanguage(site: Structure, collection: Collection, lang: string): Destination {
  const path = pathOfList(site, collection, lang);
  return { path, lang: path === collection.path ? site.settings.language : lang };
}

const selectPagesOfHolder = prepared((db, { path }: { path: string }) =>
  db
    .selectFrom("pages as asked")
    .innerJoin("pages", "pages.articleId", "asked.articleId")
    .select(["pages.path", "pages.lang", "pages.original"])
    .where("asked.path", "=", path)
    .where("asked.live", "=", 1),
);

/**
 * The page at `path` in the reader's language if that exists, and otherwise as it is. Nothing comes back if no page
 * is there, or if the path names a language itself, as `/fr/about` does.
 */
export function pageInLanguage(site: Structure, path: string, lang: string): Destination | undefined {
  const { db } = site;
  // A write touches every address of its article, so this also notices a translation that appears or goes.
  db.changes.dependOn(`path:${path}`);
  const pages = db.all(selectPagesOfHolder({ path }));
  const asked = pages.find((page) => page.path === path);
  if (asked) return asked.original ? (pages.find((page) => page.lang === lang) ?? asked) : undefined;
  if (path === "/feed.xml") {
    const home = pageInLanguage(site, "/", lang)!;
    return { ...home, path: home.path === "/" ? path : home.path + path };
  }
  const list = listAt(site, path);
  return list?.lang === ANY_LANGUAGE ? listInLanguage(site, list.collection, lang) : undefined;
}

/** What is at a path. An article's former address keeps its readers in the language that it had. */
export function resolveInLanguage(
  site: Structure & { siteUrl: SiteUrl },
  path: string,
  isList = (target: string) => listAt(site, target) !== undefined,
): Resolution {
  const found = resolve(site.db, site.siteUrl, path, isList);
  if (found.kind !== "moved" && found.kind !== "gone") return found;
  const lang = findAddress(site.db, path)?.lang;
  if (!lang) return found;
  if (found.kind === "gone") return { ...found, lang };
  return { ...found, path: pageInLanguage(site, found.path, lang)?.path ?? found.path };
}
