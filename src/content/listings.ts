import { sql } from "kysely";
import type { Db } from "../db/db.ts";
import type { ArticleState } from "./article.ts";
import { ancestorsOf, slugify } from "./paths.ts";
import { copiesOf } from "./text.ts";

/** The language of the lists with no prefix, which hold every article whatever it is written in. */
export const ANY_LANGUAGE = "";

export const listKey = {
  home: "home",
  type: (key: string) => `type:${key}`,
  category: (name: string) => `category:${slugify(name)}`,
  tag: (name: string) => `tag:${slugify(name)}`,
  below: (path: string) => `below:${path}`,
};

interface Place {
  key: string;
  lang: string;
  name: string | null;
  publishedAt: number;
}

/** Each list that an article is in, by a key that changes when its place there does. */
function placesOf(state: ArticleState | undefined): Map<string, Place> {
  if (state?.status !== "live" || state.standalone) return new Map();
  const { type, category, tags } = state;
  const lists = [
    { key: listKey.home, name: null },
    ...(type ? [{ key: listKey.type(type), name: null }] : []),
    ...(category ? [{ key: listKey.category(category), name: category }] : []),
    ...tags.map((name) => ({ key: listKey.tag(name), name })),
    // A hub may be added later, at any of these.
    ...ancestorsOf(state.path).map((path) => ({ key: listKey.below(path), name: null })),
  ].filter(({ key }) => !key.endsWith(":"));
  const publishedAt = Date.parse(state.datePublished);
  const languages = [ANY_LANGUAGE, ...copiesOf(state).map(([lang]) => lang)];
  const distinct = [...new Map(lists.map((list) => [list.key, list])).values()];
  const places = languages.flatMap((lang) => distinct.map((list) => ({ ...list, lang, publishedAt })));
  return new Map(
    places.map((place) => [`${place.lang} ${place.publishedAt} ${place.key} ${place.name}`, place]),
  );
}

/** Moves an article out of the lists that it has left and into those that it has joined. */
export function relist(
  db: Db,
  articleId: string,
  before: ArticleState | undefined,
  after: ArticleState,
): void {
  const [was, is] = [placesOf(before), placesOf(after)];
  for (const [id, place] of was) {
    if (is.has(id)) continue;
    const listId = resize(db, place, -1);
    db.run(
      db
        .deleteFrom("listings")
        .where((row) => row.and({ listId, publishedAt: place.publishedAt, articleId })),
    );
  }
  for (const [id, place] of is) {
    if (was.has(id)) continue;
    const listId = resize(db, place, +1);
    db.run(db.insertInto("listings").values({ listId, publishedAt: place.publishedAt, articleId }));
    if (place.lang !== ANY_LANGUAGE) touchNewerNeighbour(db, listId, place.publishedAt, articleId);
  }
}

/** The pages around a newcomer's place now have other related articles. */
function touchNewerNeighbour(db: Db, listId: number, publishedAt: number, articleId: string): void {
  const [newer] = neighboursIn(db, listId, { publishedAt, articleId }, "newer", 1);
  if (newer) db.changes.touch(`before:${listId}:${newer}`);
}

/** The articles next to a place in a list, nearest first. */
export function neighboursIn(
  db: Db,
  listId: number,
  place: { publishedAt: number; articleId: string },
  side: "older" | "newer",
  limit: number,
): string[] {
  const direction = side === "older" ? "desc" : "asc";
  const rows = db.all(
    db
      .selectFrom("listings")
      .select("articleId")
      .where("listId", "=", listId)
      .where(
        sql`(publishedAt, articleId)`,
        side === "older" ? "<" : ">",
        sql`(${place.publishedAt}, ${place.articleId})`,
      )
      .orderBy("publishedAt", direction)
      .orderBy("articleId", direction)
      .limit(limit),
  );
  return rows.map((row) => row.articleId);
}

/** A list keeps the spelling of its name for as long as it has articles. */
function resize(db: Db, { key, lang, name }: Place, by: 1 | -1): number {
  const list = db.get(
    db
      .insertInto("lists")
      .values({ key, lang, name, size: by })
      .onConflict((conflict) =>
        conflict.doUpdateSet({
          name: sql`iif(size = 0, excluded.name, name)`,
          size: sql`size + excluded.size`,
        }),
      )
      .returning(["id", "size"]),
  )!;
  db.changes.touch(`list:${list.id}`);
  const appearedOrEmptied = list.size === (by === 1 ? 1 : 0);
  if (appearedOrEmptied) {
    db.changes.touch(`languages:${key}`);
    db.changes.touch("lists");
  }
  return list.id;
}
