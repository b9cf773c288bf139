import type { Db } from "../../db/db.ts";
import { prepared } from "../../db/prepared.ts";
import type { Cover } from "../articles/article.ts";
import { ANY_LANGUAGE } from "./update-lists.ts";

export interface List {
  id: number;
  key: string;
  lang: string;
  name: string | null;
  size: number;
}

/** What a list shows of an article. */
export interface Card {
  articleId: string;
  lang: string;
  path: string;
  title: string;
  summary: string;
  minutes: number;
  size: number;
  label: string | null;
  cover: Cover | null;
  datePublished: string;
}

const selectLists = prepared((db, { key }: { key: string }) =>
  db.selectFrom("lists").selectAll().where("key", "=", key).where("size", ">", 0).orderBy("lang"),
);

/** A list in each language in which it has articles. Reading it does not depend on what they are. */
export function listInEachLanguage(db: Db, key: string): List[] {
  db.changes.dependOn(`languages:${key}`);
  return db.all(selectLists({ key }));
}

/** The newest first. A slice near the end is read from the end, so the last page is as quick as the first. */
export function sliceOf(db: Db, list: List, from: number, count: number): string[] {
  db.changes.dependOn(`list:${list.id}`);
  const to = Math.min(from + count, list.size);
  if (to <= from) return [];
  const direction = from > list.size / 2 ? "asc" : "desc";
  const rows = db.all(
    db
      .selectFrom("listings")
      .select("articleId")
      .where("listId", "=", list.id)
      .orderBy("publishedAt", direction)
      .orderBy("articleId", direction)
      .limit(to - from)
      .offset(direction === "asc" ? list.size - to : from),
  );
  const ids = rows.map(({ articleId }) => articleId);
  return direction === "asc" ? ids.reverse() : ids;
}

const selectCard = prepared((db, { articleId, lang }: { articleId: string; lang: string }) =>
  db
    .selectFrom("pages")
    .select([
      "articleId",
      "lang",
      "path",
      "title",
      "summary",
      "minutes",
      "size",
      "label",
      "cover",
      "datePublished",
    ])
    .where("articleId", "=", articleId)
    .where((page) => page.or([page("lang", "=", lang), page("original", "=", 1)]))
    .orderBy("original"),
);

/** Each article in `lang` where it has that language, and as it was written where it has not. */
export function cardsOf(db: Db, articleIds: string[], lang: string): Card[] {
  return articleIds.flatMap((articleId) => {
    db.changes.dependOn(`article:${articleId}`);
    const page = db.get(selectCard({ articleId, lang }));
    return page ? { ...page, cover: JSON.parse(page.cover ?? "null") } : [];
  });
}

export function categoryNames(db: Db): string[] {
  const lists = db
    .selectFrom("lists")
    .select("name")
    .where("key", ">", "category:")
    .where("key", "<", "category;");
  return db
    .all(lists.where("lang", "=", ANY_LANGUAGE).where("size", ">", 0))
    .flatMap(({ name }) => name ?? []);
}
