import { sql } from "kysely";
import type { Db } from "../../db/db.ts";
import { prepared } from "../../db/prepared.ts";
import { PAGES_PER_SITEMAP } from "./page-index.ts";

export type SitemapKind = "pages" | "lists";

/** A part is a fixed range of ids, so it costs the same at any size, and a write changes only its own. */
const idsOf = (part: number) => ({
  first: (part - 1) * PAGES_PER_SITEMAP + 1,
  last: part * PAGES_PER_SITEMAP,
});

const selectPages = prepared((db, { first, last }: { first: number; last: number }) =>
  db
    .selectFrom("pages")
    .select(["path", "dateModified"])
    .where("id", ">=", first)
    .where("id", "<=", last)
    .where("live", "=", 1),
);

/** The lists that have articles and an address of their own. Those in the site's language have no prefix. */
function listsIn(db: Db, part: number, siteLanguage: string) {
  const { first, last } = idsOf(part);
  const unprefixed = sql<string | null>`case
    when key = 'home' then ''
    when key like 'below:%' then (select path from pathValues where path = substr(key, 7) and name is not null)
    when key like 'type:%' then (select path from types where types.key = substr(lists.key, 6) and path != '/'
      and path not in (select path from pathValues where path = types.path and name is not null))
    else '/' || replace(key, ':', '/') end`;
  const addressed = db
    .selectFrom("lists")
    .select(sql<string>`iif(lang = '', '', '/' || lang) || ${unprefixed}`.as("path"))
    .where("id", ">=", first)
    .where("id", "<=", last)
    .where("size", ">", 0)
    .where("lang", "!=", siteLanguage);
  return db
    .selectFrom(addressed.as("list"))
    .select(["path", sql<null>`null`.as("dateModified")])
    .distinct()
    .where("path", "!=", "")
    .where(sql<boolean>`not exists (select 1 from pages where pages.path = list.path and live)`);
}

export function sitemapPart(db: Db, kind: SitemapKind, part: number, siteLanguage: string) {
  if (kind === "pages") {
    db.changes.dependOn(`sitemap:${part}`);
    return db.all(selectPages(idsOf(part)));
  }
  dependOnEveryAddress(db);
  const home = part === 1 ? [{ path: "/", dateModified: null }] : [];
  return [...home, ...db.all(listsIn(db, part, siteLanguage))];
}

/** The parts that have something in them. */
export function sitemapParts(db: Db, siteLanguage: string): { kind: SitemapKind; part: number }[] {
  dependOnEveryAddress(db);
  return (["lists", "pages"] as const).flatMap((kind) => {
    const lastId = db.get(db.selectFrom(kind).select("id").orderBy("id", "desc").limit(1))?.id ?? 1;
    const parts = Array.from({ length: Math.ceil(lastId / PAGES_PER_SITEMAP) }, (_, index) => index + 1);
    const hasEntries = (part: number) =>
      kind === "pages"
        ? db.get(selectPages(idsOf(part)))
        : part === 1 || db.get(listsIn(db, part, siteLanguage).limit(1));
    return parts.filter(hasEntries).map((part) => ({ kind, part }));
  });
}

function dependOnEveryAddress(db: Db): void {
  for (const subject of ["sitemap", "lists"]) db.changes.dependOn(subject);
}
