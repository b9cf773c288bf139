import { type Article, type ArticleState, findArticle } from "../content/articles/article.ts";
import { stateAt } from "../content/articles/revisions.ts";
import { Refusal } from "../refusal.ts";
import type { ScreenRequest } from "./screen.ts";

export function requestedArticle({ db, id }: ScreenRequest): Article {
  const article = findArticle(db, id);
  if (!article) throw new Refusal("not_found", "There is no such article.");
  return article;
}

export function requestedRevision({ db, id }: ScreenRequest, version: string): ArticleState {
  const state = stateAt(db, id, version);
  if (!state) throw new Refusal("not_found", "The article has no such version.");
  return state;
}
