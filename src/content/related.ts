import type { Db } from "../db/db.ts";
import type { ArticleState } from "./article.ts";
import { listKey, neighboursIn } from "./listings.ts";
import { type List, listInEachLanguage } from "./lists.ts";

const RELATED = 3;

/**
 * An article's neighbours in its closest lists, older ones first. Unlike "the latest three", these stay the
 * same when something new is published, so a delivery does not empty the cache. And they link the archive.
 */
export function relatedTo(db: Db, articleId: string, state: ArticleState, lang: string): string[] {
  const { category, tags, type } = state;
  const keys = [
    category && listKey.category(category),
    tags[0] && listKey.tag(tags[0]),
    type && listKey.type(type),
    listKey.home,
  ];
  const related = new Set<string>();
  for (const key of keys) {
    const list =
      key && related.size < RELATED && listInEachLanguage(db, key).find((list) => list.lang === lang);
    if (list)
      for (const id of neighbours(db, list, articleId, Date.parse(state.datePublished))) related.add(id);
  }
  return [...related].slice(0, RELATED);
}

function neighbours(db: Db, list: List, articleId: string, publishedAt: number): string[] {
  const place = { publishedAt, articleId };
  const ids = neighboursIn(db, list.id, place, "older", RELATED);
  if (ids.length < RELATED) ids.push(...neighboursIn(db, list.id, place, "newer", RELATED - ids.length));
  if (ids.length < RELATED) db.changes.dependOn(`list:${list.id}`);
  for (const id of [articleId, ...ids]) db.changes.dependOn(`before:${list.id}:${id}`);
  return ids;
}
