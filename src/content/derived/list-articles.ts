import type { Db } from "../../db/db.ts";
import { findAddress } from "../addresses/addresses.ts";
import { type Article, findArticle } from "../articles/article.ts";
import { normalisePath } from "../values/paths.ts";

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
  const id =
    db.get(
      db
        .selectFrom("pages")
        .select("articleId")
        .where("path", "=", path)
        .orderBy("live", "desc")
        .orderBy("id", "desc"),
    )?.articleId ?? findAddress(db, path)?.articleId;
  return findArticle(db, id ?? pathOrId);
}
