import { sql } from "kysely";
import { type List, listInEachLanguage, sliceOf } from "../content/derived/read-lists.ts";
import { ANY_LANGUAGE, listKey } from "../content/derived/update-lists.ts";
import { parseQuery } from "../content/search/query.ts";
import { pagesHolding, search } from "../content/search/search.ts";
import { wordpress } from "../senders/platforms/wordpress.ts";
import { type Call, invalidParam, jsonList, pagingOf } from "./call.ts";
import { AUTHOR_ID } from "./discovery.ts";
import type { Filters } from "./post-filters.ts";
import { findTerm, type TermKind } from "./terms.ts";
import { asSeenBy, type PostStatus, type PostType } from "./visible-post.ts";

const SORTED_BY = {
  date: "publishedAt",
  modified: "modifiedAt",
  id: "number",
  slug: "slug",
  title: "title",
} as const;

/** How many entries of lists a stranger's request may have compared one by one. */
const MOST_COMPARED = 5000;

const homeList = ({ db }: Call, lang = ANY_LANGUAGE) =>
  listInEachLanguage(db, listKey.home).find((list) => list.lang === lang);

/** The lists of these terms, in the language that was asked for. */
const listsOf = (call: Call, kind: TermKind, ids: number[], lang = ANY_LANGUAGE) =>
  listInEachLanguage(call.db, ...ids.flatMap((id) => findTerm(call, kind, id)?.key ?? [])).find(
    (list) => list.lang === lang,
  );

/** The usual request is for a page of one of the site's own lists, which costs the same at any size. */
export function fromOneList(
  call: Call,
  {
    page,
    per_page,
    offset,
    order,
    orderby,
    lang,
    categories = [],
    tags = [],
    status: _status,
    ...others
  }: Filters,
) {
  if (orderby !== "date" || categories.length + tags.length > 1 || Object.keys(others).length > 0)
    return undefined;
  const list =
    categories.length + tags.length === 0
      ? homeList(call, lang)
      : listsOf(call, tags.length > 0 ? "tag" : "category", [...categories, ...tags], lang);
  const paging = pagingOf(list?.size ?? 0, { page, per_page, offset });
  if (!list) return { ids: [], paging };
  if (order === "desc") return { ids: sliceOf(call.db, list, paging.from, per_page), paging };
  const end = list.size - paging.from;
  return {
    ids: sliceOf(call.db, list, Math.max(0, end - per_page), Math.min(per_page, end)).reverse(),
    paging,
  };
}

export function fromCatalogue(call: Call, type: PostType, filters: Filters, onlyPublic: boolean) {
  const { db } = call;
  const { status, lang, include, exclude, author, sticky, search: words, slug, order, orderby } = filters;
  const lists = listsAskedFor(call, type, filters, onlyPublic);
  const isFew = Boolean(include || words || slug);
  const start = isFew ? undefined : lists.shift();
  const compared = (start?.size ?? 0) * Math.max(1, lists.flatMap(({ ids }) => ids).length);
  if (compared > MOST_COMPARED && !call.isClient)
    throw invalidParam(
      start!.name,
      "So many posts can be filtered or sorted further only with the password.",
    );

  // A plus sign keeps SQLite from walking a column's index, where another filter has far fewer posts to start from.
  const column = (name: string, isIndexed: boolean) => sql`${sql.raw(isIndexed ? "" : "+")}${sql.ref(name)}`;
  const sortedBy = orderby === "include" || orderby === "relevance" ? "number" : SORTED_BY[orderby];
  const isWalked = !start && !include && !words && onlyPublic && (Boolean(slug) || orderby !== "id");
  let query = db.selectFrom("catalogue").where(column("standalone", isWalked), "=", type === "page" ? 1 : 0);
  query = onlyPublic ? query.where("live", "=", 1) : query.where("articleId", "in", withStatus(call, status));
  const listed = (ids: number[]) =>
    db.selectFrom("listings").select("articleId").where("listId", "in", jsonList(ids));
  if (start) query = query.where("articleId", "in", listed(start.ids));
  for (const { ids } of lists)
    query = query.where((row) =>
      row.exists(
        listed(ids).where(sql<boolean>`publishedAt = catalogue.listedAt and articleId = catalogue.articleId`),
      ),
    );
  const ranges = [
    ["publishedAt", ">", filters.after],
    ["publishedAt", "<", filters.before],
    ["modifiedAt", ">", filters.modified_after],
    ["modifiedAt", "<", filters.modified_before],
  ] as const;
  for (const [name, comparison, moment] of ranges)
    if (moment !== undefined)
      query = query.where(column(name, name === sortedBy && !slug), comparison, moment);
  if (slug) query = query.where("slug", "in", jsonList(slug));
  if (include) query = query.where("number", "in", jsonList(include));
  if (exclude) query = query.where("number", "not in", jsonList(exclude));
  if (sticky || (author && !author.includes(AUTHOR_ID))) query = query.where(sql<boolean>`false`);
  if (lang)
    query = query.where(
      sql<boolean>`exists (select 1 from pages where articleId = catalogue.articleId and lang = ${lang})`,
    );
  const matches = words
    ? search(db, parseQuery(words), lang ?? call.context.settings.language).map(({ articleId }) => articleId)
    : undefined;
  if (words)
    query = query.where((row) => {
      const isFound = row("articleId", "in", jsonList(matches!));
      return onlyPublic ? isFound : isFound.or("articleId", "in", ownPostsHolding(call, words));
    });

  if (orderby === "include" || orderby === "relevance") {
    const given = orderby === "include" ? include : matches;
    if (!given)
      throw invalidParam("orderby", `This order needs ${orderby === "include" ? "include" : "search"}.`);
    const places = new Map<unknown, number>(given.map((key, place) => [key, place]));
    const placeOf = (row: { number: number; articleId: string }) =>
      places.get(row.number) ?? places.get(row.articleId) ?? places.size;
    const all = db.all(query.select(["number", "articleId"])).toSorted((a, b) => placeOf(a) - placeOf(b));
    const paging = pagingOf(all.length, filters);
    return {
      ids: all.slice(paging.from, paging.from + filters.per_page).map(({ articleId }) => articleId),
      paging,
    };
  }
  const paging = pagingOf(db.get(query.select(db.fn.countAll<number>().as("total")))!.total, filters);
  const sorted = query.orderBy(column(sortedBy, !slug), order).orderBy("number", order);
  const rows = db.all(sorted.select("articleId").limit(filters.per_page).offset(paging.from));
  return { ids: rows.map(({ articleId }) => articleId), paging };
}

/** The site's lists that a post must be in, the shortest first. */
function listsAskedFor(call: Call, type: PostType, filters: Filters, onlyPublic: boolean) {
  const { lang } = filters;
  const sized = (name: string, list: List | undefined) => ({
    name,
    ids: list?.ids ?? [],
    size: list?.size ?? 0,
  });
  const lists = (["categories", "tags"] as const).flatMap((name) => {
    const ids = filters[name];
    if (!ids?.length) return [];
    if (!onlyPublic) throw invalidParam(name, "Postern can filter only published posts by this.");
    return sized(name, listsOf(call, name === "tags" ? "tag" : "category", ids, lang));
  });
  if (lang && onlyPublic && type === "post" && lists.length === 0)
    return [sized("lang", homeList(call, lang))];
  return lists.toSorted((a, b) => a.size - b.size);
}

/** A match in another sender's waiting text would give its words away. */
const ownPostsHolding = ({ db }: Call, words: string) =>
  db
    .selectFrom("pages")
    .innerJoin("articles", "articles.id", "pages.articleId")
    .select("articleId")
    .where("source", "=", wordpress.name)
    .where("pages.id", "in", pagesHolding(db, words));

/** A client's own posts in these states, and with `publish` every other public one. */
function withStatus(call: Call, asked: Filters["status"]) {
  const { db } = call;
  const wanted = (status: PostStatus) =>
    asked.includes(status) || (asked.includes("any") && status !== "trash");
  const notPlainlyLive = db
    .selectFrom("articles")
    .select("id")
    .where("source", "=", wordpress.name)
    .where((row) => row("status", "!=", "live").or("id", "in", db.selectFrom("reviews").select("articleId")));
  const own = db.all(notPlainlyLive).map(({ id }) => id);
  const matching = jsonList(own.filter((id) => wanted(asSeenBy(call, id)!.status)));
  return db
    .selectFrom("catalogue")
    .select("articleId")
    .where((row) => {
      const isOwn = row("articleId", "in", matching);
      return wanted("publish")
        ? isOwn.or(row("live", "=", 1).and("articleId", "not in", jsonList(own)))
        : isOwn;
    });
}
