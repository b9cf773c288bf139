import type { Article } from "../../content/articles/article.ts";
import type { Db } from "../../db/db.ts";

export const recordOf = (db: Db, key: string) =>
  db.get(db.selectFrom("imports").selectAll().where("key", "=", key));

export const keysOf = (db: Db, { id }: Article) =>
  db.all(db.selectFrom("imports").select("key").where("articleId", "=", id)).map(({ key }) => key);

export const remember = (db: Db, key: string, { id }: Article, fingerprint: string) =>
  db.run(db.replaceInto("imports").values({ key, articleId: id, fingerprint }));

export const forget = (db: Db, key: string) => db.run(db.deleteFrom("imports").where("key", "=", key));

export function keysTitled(db: Db, title: string): string[] {
  const imported = db.selectFrom("imports").innerJoin("pages", "pages.articleId", "imports.articleId");
  return db.all(imported.select("key").where("title", "=", title)).map(({ key }) => key);
}
