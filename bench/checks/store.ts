import { type Article, type ArticleState, newState } from "../../src/content/articles/article.ts";
import { copySchema } from "../../src/content/articles/text.ts";
import { bySender } from "../../src/content/articles/writer.ts";
import { storeArticle } from "../../src/content/write/store.ts";
import type { Db } from "../../src/db/db.ts";

export interface Post {
  title: string;
  html: string;
}

export const stateOf = ({ title, html }: Post, lang: string, path: string): ArticleState =>
  newState({
    lang,
    path,
    copy: copySchema.parse({ title, sections: [{ bodyHtml: html }] }),
    translations: {},
  });

export const store = (
  db: Db,
  before: Article | undefined,
  state: ArticleState,
  writer = bySender("generic"),
) => storeArticle(db, before, { state, writer, ownership: { source: "generic" } });
