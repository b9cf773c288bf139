import { sql } from "kysely";
import type { Db } from "../../db/db.ts";
import { parseQuery } from "./query.ts";
import { matching, pagesWithIds } from "./search.ts";
import { stemmerFor } from "./stems.ts";

const MOST_WORDS = 6;
const MOST_ARTICLES = 3;
/** Ranking by a word reads every page that has it, so only rarer words are ranked by. */
const MOST_PAGES_WITH_WORD = 300;
/** A word on more pages than this is not looked for at all. */
const MOST_PAGES_READ = 5000;
/** Scanners ask for `/.env` and `/backup.zip`, and browsers for lost images. Nobody reads those answers. */
const NOT_A_PAGE = /\/\.|\.(?!html?$)[a-z][a-z\d]{1,4}$/i;

/** Live articles whose titles have words from the end of an address, best first. It reads few pages on a site of any size. */
export function articlesLike(db: Db, path: string, lang: string): string[] {
  if (NOT_A_PAGE.test(path)) return [];
  const slug =
    path
      .replace(/(\/index)?\.html?$/i, "")
      .split("/")
      .findLast((part) => /\p{L}/u.test(part)) ?? "";
  // Short words in Latin or Cyrillic letters are mostly such as "the" and "how".
  const words = parseQuery(slug)
    .flat()
    .filter((word) => !/^[a-zа-я\d]{1,3}$/.test(word));
  const phrases = [...new Set(words)].slice(0, MOST_WORDS).map((word) => `"${stemmerFor(lang)(word)}"`);
  const onAtMost = (count: number) => (phrase: string) =>
    !db.get(matching(db, phrase).limit(1).offset(count));
  const usable = phrases.filter(onAtMost(MOST_PAGES_READ));
  const rare = usable.filter(onAtMost(MOST_PAGES_WITH_WORD));
  if (usable.length === 0) return [];
  const found =
    rare.length > 0
      ? matching(db, `title: (${rare.join(" OR ")})`).orderBy(sql`bm25(search, 8, 1)`)
      : matching(db, `title: (${usable.join(" ")})`).orderBy("rowid", "desc");
  const ids = db.all(found.limit(20)).map(({ rowid }) => rowid);
  const pages = pagesWithIds(db, ids);
  return [...new Set(pages.map(({ articleId }) => articleId))].slice(0, MOST_ARTICLES);
}
