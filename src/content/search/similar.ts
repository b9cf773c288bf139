// Which articles are on the same subject. That takes a few searches for each page, so it is done in the background.
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import type { Db } from "../../db/db.ts";
import { ownTurn } from "../../turns.ts";
import { type ArticleState, findShown } from "../articles/article.ts";
import { readCopy } from "../articles/plain-text.ts";
import { copyIn, headline } from "../articles/text.ts";
import { NEIGHBOURS } from "../derived/update-lists.ts";
import { replacerOf } from "../house-rules/house-rules.ts";
import { readSettings } from "../structure/settings.ts";
import { matching } from "./search.ts";
import { searchable } from "./stems.ts";

/** A page takes some milliseconds, so the work gives way while readers or deliveries keep the server busy. */
const PAGES_A_ROUND = { quiet: 25, busy: 1 };
const WATCHED_MS = 50;
const SUBJECT_WORDS = 20;
/** A word on more pages says little of a subject, and ranking by it would read them all. */
const MOST_PAGES_WITH_WORD = 500;
/** Below this score, two pages share only words that most of the site has. */
const LEAST_SCORE = 0.5;
const LETTERS_READ = 20_000;

interface Page {
  id: number;
  articleId: string;
  lang: string;
  similar: string | null;
}

export async function findSimilarIfDue(db: Db, signal: AbortSignal): Promise<void> {
  // Until then, the index lacks pages that are similar.
  if (db.get(db.selectFrom("reindexing").select("id"))) return;
  const due = db
    .selectFrom("pages")
    .select(["id", "articleId", "lang", "similar"])
    .where("similarIsDue", "=", sql.lit(1));
  if (!db.get(due.limit(1))) return;
  const pages = PAGES_A_ROUND[(await isBusy()) ? "busy" : "quiet"];
  const found: [Page, Page[]][] = [];
  for (const page of db.all(due.orderBy("id", "desc").limit(pages))) {
    await ownTurn();
    if (signal.aborted) return;
    found.push([page, similarTo(db, page)]);
  }
  if (found.length > 0) await db.write(() => found.forEach(([page, others]) => save(db, page, others)));
}

async function isBusy(): Promise<boolean> {
  const before = performance.eventLoopUtilization();
  await sleep(WATCHED_MS);
  return performance.eventLoopUtilization(before).utilization > 0.5;
}

function save(db: Db, page: Page, others: Page[]): void {
  const similar = JSON.stringify(others.map(({ articleId }) => articleId));
  db.run(db.updateTable("pages").set({ similar, similarIsDue: 0 }).where("id", "=", page.id));
  if (similar !== (page.similar ?? "[]")) db.changes.touch(`similar:${page.articleId}`);
  // The pages that a newcomer is most like may now have a better choice themselves.
  for (const { id } of page.similar === null ? others : [])
    db.run(db.updateTable("pages").set({ similarIsDue: 1 }).where("id", "=", id));
}

function similarTo(db: Db, { id, articleId, lang }: Page): Page[] {
  const state = findShown(db, articleId)?.state;
  const isTelling = (phrase: string) => !db.get(matching(db, phrase).limit(1).offset(MOST_PAGES_WITH_WORD));
  const phrases = state
    ? subjectOf(db, state, lang)
        .map((stem) => `"${stem}"`)
        .filter(isTelling)
    : [];
  if (phrases.length === 0) return [];
  const score = sql<number>`-bm25(search, 8, 1)`;
  return db.all(
    matching(db, phrases.join(" OR "))
      .clearSelect()
      .crossJoin("pages")
      .whereRef("pages.id", "=", "search.rowid")
      .select(["pages.id", "articleId", "lang", "similar"])
      .where((page) => page.and({ lang, listed: 1 }))
      .where("pages.id", "!=", id)
      .where(score, ">=", LEAST_SCORE)
      .orderBy(score, "desc")
      .limit(NEIGHBOURS),
  );
}

/** The stems that a page uses most, with those of its title, tags and category counting several times. */
function subjectOf(db: Db, state: ArticleState, lang: string): string[] {
  const copy = copyIn(lang, state);
  const named = [headline(copy), state.category, state.keyword, ...state.tags].join(" ");
  const text = `${`${named} `.repeat(4)}${readCopy(copy).text.slice(0, LETTERS_READ)}`;
  const counts = new Map<string, number>();
  for (const stem of searchable(replacerOf(readSettings(db))(text), lang).split(" "))
    if (stem.length > 3) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, SUBJECT_WORDS)
    .map(([stem]) => stem);
}
