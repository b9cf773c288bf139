import { sql } from "kysely";
import type { Db } from "../../db/db.ts";
import { articleNamedBy } from "../addresses/addresses.ts";
import { type Article, findArticle, isEditedHere, LOCAL } from "../articles/article.ts";
import { followsRejection } from "../review/decisions.ts";
import { normalisePath } from "../values/paths.ts";
import { searchEveryState } from "./search.ts";

export interface Filters {
  words?: string;
  type?: string;
  lang?: string;
  source?: string;
  status?: string;
  edited?: boolean;
  /** `waiting`, or `rejected`, which also finds articles whose last update was. */
  review?: string;
  /** The `cursor` of the last row that was shown. */
  after?: string;
}

/** Articles in any state, the most recently changed first. Every filter is answered from one index. */
export function findArticles(
  db: Db,
  { words, type, lang, source, status, edited, review, after }: Filters,
  limit: number,
) {
  let query = db
    .selectFrom("articles")
    .select(["id", "updatedAt", "source", "status", "unseenEdit", "languages"]);
  if (words)
    query = query.where(
      "id",
      "in",
      sql<string>`(select value from json_each(${JSON.stringify(matching(db, words))}))`,
    );
  if (type) query = query.where("type", "=", type);
  if (lang) query = query.where(sql`instr(languages, ${` ${lang} `})`, ">", 0);
  if (source) query = query.where("source", "=", source);
  if (status) query = query.where("status", "=", status);
  if (status === "live") query = query.where("id", "not in", neverPublished(db));
  if (review) query = query.where("id", "in", review === "rejected" ? rejected(db) : waiting(db));
  if (edited) query = query.where("unseenEdit", ">", 1).where("source", "!=", LOCAL);
  const [time, id = ""] = after?.split("-") ?? [];
  if (time) query = query.where(sql`(updatedAt, id)`, "<", sql`(${Number(time)}, ${id})`);

  return db.all(query.orderBy("updatedAt", "desc").orderBy("id", "desc").limit(limit)).map((row) => ({
    ...row,
    ...db.get(
      db
        .selectFrom("pages")
        .select(["title", "path"])
        .where("articleId", "=", row.id)
        .where("original", "=", 1),
    ),
    ...standingInReview(db, row.id),
    editedHere: isEditedHere(row),
    hasConflict:
      db.get(db.selectFrom("refusedTexts").select("articleId").where("articleId", "=", row.id)) !== undefined,
    cursor: `${row.updatedAt}-${row.id}`,
  }));
}

const inReview = (db: Db) => db.selectFrom("reviews").select("articleId");
const waiting = (db: Db) => inReview(db).where("stage", "in", ["waiting", "blocked"]);
const neverPublished = (db: Db) => inReview(db).where("published", "is", null);

/** Articles whose last decision was a rejection, and that have not come to wait again. */
const rejected = (db: Db) =>
  db
    .selectFrom("decisions")
    .select("articleId")
    .where("decision", "=", "rejected")
    .where(
      "id",
      "=",
      sql<number>`(select max(id) from decisions as later where later.articleId = decisions.articleId)`,
    )
    .where("articleId", "not in", waiting(db));

function standingInReview(db: Db, id: string) {
  const status = sql<string | null>`published ->> 'status'`.as("publishedStatus");
  const review = db.get(db.selectFrom("reviews").select(["stage", status]).where("articleId", "=", id));
  return { ...review, followsRejection: followsRejection(db, id) };
}

function matching(db: Db, words: string): string[] {
  if (!words.startsWith("/")) return searchEveryState(db, words);
  const below = db
    .selectFrom("pages")
    .select("articleId")
    .where("path", ">=", words)
    .where("path", "<", `${words}\u{10ffff}`);
  return db.all(below.limit(1000)).map(({ articleId }) => articleId);
}

/** Every article in every state, oldest first. */
export function listArticles(db: Db) {
  return db.all(
    db
      .selectFrom("articles")
      .innerJoin("pages", "pages.articleId", "articles.id")
      .select(["articles.id", "status", "source", "lang", "path", "title"])
      .where("original", "=", 1)
      .orderBy("articles.id"),
  );
}

/** By id, or by path: the live page there, else a draft written for it, else what was there last. */
export function locateArticle(db: Db, pathOrId: string): Article | undefined {
  const path = normalisePath(pathOrId);
  const id = db.get(
    db
      .selectFrom("pages")
      .select("articleId")
      .where("path", "=", path)
      .orderBy("live", "desc")
      .orderBy("id", "desc"),
  )?.articleId;
  return id ? findArticle(db, id) : (articleNamedBy(db, path) ?? findArticle(db, pathOrId));
}
