import { sql } from "kysely";
import type { Db } from "../../db/db.ts";
import { fold, searchable, searchTerms, WORD } from "../articles/plain-text.ts";
import { listInEachLanguage } from "./read-lists.ts";
import { listKey } from "./update-lists.ts";

/** Only the newest matches are looked at, which bounds the work for a word that is on every page. */
const MOST_MATCHES = 1000;
/** Ranking reads every page that has any of the words, and so does matching by beginnings. */
const MOST_PAGES_READ = 10_000;

/** An empty phrase is on no page. */
const NOTHING = '""';

const matching = (db: Db, expression: string, table: "search" | "privateSearch" = "search") =>
  db
    .selectFrom(table)
    .select("rowid")
    .where(sql<boolean>`${sql.table(table)} match ${expression}`);
const idsOf = (rows: { rowid: number }[]) => rows.map(({ rowid }) => rowid);

/** Quoted, so that nothing a reader types is taken for an operator. */
const phrasesOf = (terms: string[]) => terms.map((term) => `"${searchable(term)}"`);

const pagesWithIds = (db: Db, ids: number[]) =>
  db.all(
    db
      .selectFrom(sql<{ key: number; value: number }>`json_each(${JSON.stringify(ids)})`.as("found"))
      .crossJoin("pages")
      .select(["articleId", "lang", "title"])
      .whereRef("pages.id", "=", "found.value")
      .orderBy("found.key"),
  );

/** For readers: the live articles that hold every word of `query`, best first, each in the best language for them. */
export function search(db: Db, query: string, readersLanguage: string) {
  const terms = searchTerms(query);
  const phrases = phrasesOf(terms);
  const { expression, ids } = newestMatches(db, phrases);
  const isCommon =
    ids.length === MOST_MATCHES ||
    (phrases.length > 1 &&
      phrases.some((phrase) => db.get(matching(db, phrase).limit(1).offset(MOST_PAGES_READ))));
  const isRanked = !isCommon && ids.length > 1;
  const pages = pagesWithIds(
    db,
    isRanked ? idsOf(db.all(matching(db, expression).orderBy(sql`bm25(search, 8, 1)`))) : ids,
  );
  const inTitle = ({ title }: { title: string }) => {
    const words = fold(title);
    return terms.every((term) => words.includes(term));
  };
  const best = new Map<string, string>();
  for (const { articleId, lang } of isCommon ? [...pages.filter(inTitle), ...pages] : pages)
    if (!best.has(articleId) || lang === readersLanguage) best.set(articleId, lang);
  return Array.from(best, ([articleId, lang]) => ({ articleId, lang }));
}

/**
 * For the owner: a query of the ids of all the pages, in any state, that hold every word of `query`.
 * The words of `cold-brew` or `shop.example` must stand together.
 */
export function pagesHolding(db: Db, query: string) {
  const terms = /^\S+[-./]\S+$/.test(query) ? fold(query).match(WORD)?.join(" ") : undefined;
  const phrases = phrasesOf(terms ? [terms] : searchTerms(query));
  const found = (table: "search" | "privateSearch") =>
    matching(db, newestMatches(db, phrases, table).expression || NOTHING, table);
  return found("search").unionAll(found("privateSearch"));
}

function newestMatches(
  db: Db,
  phrases: string[],
  table?: "search" | "privateSearch",
): { expression: string; ids: number[] } {
  // A word's beginning finds its other forms. A large site is likely to have the very form that was typed.
  const isLarge =
    listInEachLanguage(db, listKey.home).reduce((pages, { lang, size }) => pages + (lang ? size : 0), 0) >
    MOST_PAGES_READ;
  const beginnings = phrases.map((phrase) => (phrase.length >= 6 && !isLarge ? `${phrase}*` : phrase));
  for (const expression of new Set([phrases.join(" "), beginnings.join(" ")])) {
    const ids = expression
      ? idsOf(db.all(matching(db, expression, table).orderBy("rowid", "desc").limit(MOST_MATCHES)))
      : [];
    if (ids.length > 0) return { expression, ids };
  }
  return { expression: "", ids: [] };
}
