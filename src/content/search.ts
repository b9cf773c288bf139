import { sql } from "kysely";
import type { Db } from "../db/db.ts";
import { searchable, searchTerms } from "./words.ts";

/** Only the newest matches are ranked, which bounds the work for a word that is on every page. */
const RANKED = 1000;

/** The ids of the articles that hold every word of `query`, best first, each with its best language. */
export function search(db: Db, query: string, { lang = "", liveOnly = true }) {
  const terms = searchTerms(query);
  if (terms.length === 0) return [];
  // Quoted, so that nothing a reader types is taken for an operator.
  const phrases = terms.map((term) => `"${searchable(term)}"`);
  const exact = matches(db, phrases.join(" "), liveOnly);
  // A word's beginning finds its other forms, at a cost that is worth paying only when nothing else helps.
  const beginnings = phrases.map((phrase) => (phrase.length >= 6 ? `${phrase}*` : phrase));
  const found = exact.length > 0 ? exact : matches(db, beginnings.join(" "), liveOnly);

  const best = new Map<string, string>();
  for (const page of found)
    if (!best.has(page.articleId) || page.lang === lang) best.set(page.articleId, page.lang);
  return Array.from(best, ([articleId, lang]) => ({ articleId, lang }));
}

function matches(db: Db, expression: string, liveOnly: boolean) {
  const newest = db
    .selectFrom("search")
    .select(["rowid", sql<number>`bm25(search, 8, 1)`.as("score")])
    .where(sql<boolean>`search match ${expression}`)
    .orderBy("rowid", "desc")
    .limit(RANKED);
  return db.all(
    db
      .selectFrom(newest.as("found"))
      .innerJoin("pages", "pages.id", "found.rowid")
      .select(["articleId", "lang"])
      .where("live", ">=", liveOnly ? 1 : 0)
      .orderBy("score"),
  );
}
