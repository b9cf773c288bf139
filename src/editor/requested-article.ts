import { type Article, type ArticleState, findArticle } from "../content/articles/article.ts";
import { stateAt } from "../content/articles/revisions.ts";
import { Refusal } from "../refusal.ts";
import type { Visit } from "./screen.ts";

export function visitedArticle({ db, id }: Visit): Article {
  const article = findArticle(db, id);
  if (!article) throw new Refusal("not_found", "There is no such article.");
  return article;
}

export function visitedRevision({ db, id }: Visit, version: string): ArticleState {
  const state = stateAt(db, id, version);
  if (!state) throw new Refusal("not_found", "The article has no such version.");
  return state;
}
