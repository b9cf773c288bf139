import { sql } from "kysely";
import * as z from "zod";
import { listInEachLanguage, sliceOf } from "../content/derived/read-lists.ts";
import { ANY_LANGUAGE, listKey } from "../content/derived/update-lists.ts";
import { parseQuery } from "../content/search/query.ts";
import { pagesHolding, search } from "../content/search/search.ts";
import { momentOf } from "../content/values/dates.ts";
import * as field from "../content/values/fields.ts";
import { parseWrittenDate } from "../content/values/parse-date.ts";
import { normalisePath } from "../content/values/paths.ts";
import { wordpress } from "../senders/platforms/wordpress.ts";
import { ownTurn } from "../turns.ts";
import {
  type Answer,
  ApiError,
  type Call,
  invalidParam,
  jsonList,
  PAGING,
  pagingOf,
  readParams,
  refuseFilters,
  several,
  whole,
} from "./call.ts";
import { AUTHOR_ID } from "./discovery.ts";
import { postJson } from "./post-json.ts";
import { findTerm, type TermKind } from "./terms.ts";
import { asSeenBy, POST_STATUSES, type PostStatus, type PostType, visiblePost } from "./visible-post.ts";

const SORTED_BY = {
  date: "publishedAt",
  modified: "modifiedAt",
  id: "number",
  slug: "slug",
  title: "title",
} as const;
const NOT_APPLIED = [
  "author_exclude",
  "categories_exclude",
  "tags_exclude",
  "tax_relation",
  "parent",
  "parent_exclude",
  "menu_order",
  "search_columns",
  "format",
];

function filtersOf(call: Call) {
  const moment = z
    .string()
    .transform((date) =>
      Date.parse(momentOf(readDate(date, call.context.settings.timeZone), call.context.settings.timeZone)),
    );
  const ids = several(whole).optional();
  refuseFilters(call, NOT_APPLIED);
  return readParams(call, {
    ...PAGING,
    status: several(z.enum([...POST_STATUSES, "any"])).default(["publish"]),
    lang: field.language.optional(),
    categories: ids,
    tags: ids,
    include: ids,
    exclude: ids,
    author: ids,
    sticky: z.stringbool().optional(),
    search: z.string().optional(),
    slug: several(z.string().transform(normalisePath)).optional(),
    after: moment.optional(),
    before: moment.optional(),
    modified_after: moment.optional(),
    modified_before: moment.optional(),
    order: z.enum(["asc", "desc"]).default("desc"),
    orderby: z.enum(["date", "modified", "id", "slug", "title", "include", "relevance"]).default("date"),
  });
}

type Filters = ReturnType<typeof filtersOf>;

/** The plus sign of an offset arrives as a space where a client has not encoded it. */
const readDate = (written: string, timeZone: string) =>
  parseWrittenDate(written.replace(/(?<=T[\d:.]+) /, "+"), timeZone);

export const getPost = (call: Call, type: PostType, number: number): Answer => ({
  body: postJson(
    call,
    visiblePost(call, type, number),
    readParams(call, { lang: field.language.optional() }).lang,
  ),
});

export async function listPosts(call: Call, type: PostType): Promise<Answer> {
  const filters = filtersOf(call);
  const onlyPublic = filters.status.every((status) => status === "publish");
  if (!onlyPublic && !call.isClient) throw invalidParam("status", "Status is forbidden.");
  const { ids, paging } =
    (onlyPublic && type === "post" && fromOneList(call, filters)) ||
    fromCatalogue(call, type, filters, onlyPublic);
  if (paging.page > Math.max(1, paging.pages) && paging.total > 0)
    throw new ApiError(
      400,
      "rest_post_invalid_page_number",
      "The page number requested is larger than the number of pages available.",
    );
  const body = [];
  for (const id of ids) {
    // Each post takes a turn of its own, so that a hundred hold no reader longer than one page would.
    await ownTurn();
    const post = asSeenBy(onlyPublic ? { ...call, isClient: false } : call, id);
    if (post) body.push(postJson(call, post, filters.lang));
  }
  return { body, paging };
}

/** The lists of these terms, in the language that was asked for. */
const listsOf = (call: Call, kind: TermKind, ids: number[], lang = ANY_LANGUAGE) =>
  listInEachLanguage(call.db, ...ids.flatMap((id) => findTerm(call, kind, id)?.key ?? [])).find(
    (list) => list.lang === lang,
  );

/** The usual request is for a page of one of the site's own lists, which costs the same at any size. */
function fromOneList(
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
      ? listInEachLanguage(call.db, listKey.home).find((one) => one.lang === (lang ?? ANY_LANGUAGE))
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

function fromCatalogue(call: Call, type: PostType, filters: Filters, onlyPublic: boolean) {
  const { db } = call;
  const { status, lang, include, exclude, author, sticky, search: words, slug, order, orderby } = filters;
  let query = db.selectFrom("catalogue").where("standalone", "=", sql.lit(type === "page" ? 1 : 0));
  query = onlyPublic ? query.where("live", "=", 1) : query.where("articleId", "in", withStatus(call, status));
  for (const [name, kind] of [
    ["categories", "category"],
    ["tags", "tag"],
  ] as const) {
    const ids = filters[name];
    if (!ids?.length) continue;
    if (!onlyPublic) throw invalidParam(name, "Postern can filter only published posts by this.");
    const listed = db
      .selectFrom("listings")
      .select("articleId")
      .where("listId", "in", jsonList(listsOf(call, kind, ids)?.ids ?? []));
    query = query.where("articleId", "in", listed);
  }
  const ranges = [
    ["publishedAt", ">", filters.after],
    ["publishedAt", "<", filters.before],
    ["modifiedAt", ">", filters.modified_after],
    ["modifiedAt", "<", filters.modified_before],
  ] as const;
  for (const [column, comparison, moment] of ranges)
    if (moment !== undefined) query = query.where(column, comparison, moment);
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
    query = query.where(
      "articleId",
      "in",
      onlyPublic
        ? jsonList(matches!)
        : db.selectFrom("pages").select("articleId").where("id", "in", pagesHolding(db, words)),
    );

  const given = { include, relevance: matches };
  if ((orderby === "include" || orderby === "relevance") && !given[orderby])
    throw invalidParam(
      "orderby",
      `Ordering by ${orderby} needs ${orderby === "include" ? "include" : "search"}.`,
    );
  const sorted =
    orderby === "include" || orderby === "relevance"
      ? query.orderBy(
          sql`(select key from json_each(${JSON.stringify(given[orderby])}) where value in (number, articleId))`,
        )
      : query.orderBy(SORTED_BY[orderby], order).orderBy("number", order);
  const paging = pagingOf(db.get(query.select(db.fn.countAll<number>().as("total")))!.total, filters);
  const rows = db.all(sorted.select("articleId").limit(filters.per_page).offset(paging.from));
  return { ids: rows.map(({ articleId }) => articleId), paging };
}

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
