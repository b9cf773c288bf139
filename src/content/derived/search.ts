import { sql } from "kysely";
import type { Db } from "../../db/db.ts";
import { hasMorePagesThan } from "./page-index.ts";
import { fold, searchable, searchTerms } from "../articles/plain-text.ts";

/** Only the newest matches are looked at, which bounds the work for a word that is on every page. */
const MOST_MATCHES = 1000;
/** Ranking reads every page that has any of the words, and so does matching by beginnings. */
const MOST_PAGES_READ = 10_000;

const matching = (db: Db, expression: string) =>
  db
    .selectFrom("search")
    .select("rowid")
    .where(sql<boolean>`search match ${expression}`);
const idsOf = (rows: { rowid: number }[]) => rows.map(({ rowid }) => rowid);

/** The ids of the articles that hold every word of `query`, each with its best language. For readers, the live ones, best first. */
export function search(db: Db, query: string, reader?: { lang: string }) {
  const terms = searchTerms(query);
  // Quoted, so that nothing a reader types is taken for an operator.
  const phrases = terms.map((term) => `"${searchable(term)}"`);
  const { expression, ids } = newestMatches(db, phrases);
  const isCommon =
    ids.length === MOST_MATCHES ||
    (phrases.length > 1 &&
      phrases.some((phrase) => db.get(matching(db, phrase).limit(1).offset(MOST_PAGES_READ))));
  const ordered =
    reader && !isCommon && ids.length > 1
      ? idsOf(db.all(matching(db, expression).orderBy(sql`bm25(search, 8, 1)`)))
      : ids;
  const pages = db.all(
    db
      .selectFrom(sql<{ key: number; value: number }>`json_each(${JSON.stringify(ordered)})`.as("found"))
      .crossJoin("pages")
      .select(["articleId", "lang", "title"])
      .whereRef("pages.id", "=", "found.value")
      .where("live", ">=", reader ? 1 : 0)
      .orderBy("found.key"),
  );
  const inTitle = ({ title }: { title: string }) => {
    const words = fold(title);
    return terms.every((term) => words.includes(term));
  };
  const ranked = reader && isCommon ? [...pages.filter(inTitle), ...pages] : pages;
  const best = new Map<string, string>();
  for (const { articleId, lang } of ranked)
    if (!best.has(articleId) || lang === reader?.lang) best.set(articleId, lang);
  return Array.from(best, ([articleId, lang]) => ({ articleId, lang }));
}

function newestMatches(db: Db, phrases: string[]): { expression: string; ids: number[] } {
  // A word's beginning finds its other forms. A large site is likely to have the very form that was typed.
  const isLarge = hasMorePagesThan(db, MOST_PAGES_READ);
  const beginnings = phrases.map((phrase) => (phrase.length >= 6 && !isLarge ? `${phrase}*` : phrase));
  for (const expression of new Set([phrases.join(" "), beginnings.join(" ")])) {
    const ids = expression
      ? idsOf(db.all(matching(db, expression).orderBy("rowid", "desc").limit(MOST_MATCHES)))
      : [];
    if (ids.length > 0) return { expression, ids };
  }
  return { expression: "", ids: [] };
}
