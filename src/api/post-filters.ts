import * as z from "zod";
import { momentOf } from "../content/values/dates.ts";
import * as field from "../content/values/fields.ts";
import { parseWrittenDate } from "../content/values/parse-date.ts";
import { normalisePath } from "../content/values/paths.ts";
import { type Call, PAGING, readParams, refuseFilters, several, whole } from "./call.ts";
import { POST_STATUSES } from "./visible-post.ts";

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

export function filtersOf(call: Call) {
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

export type Filters = ReturnType<typeof filtersOf>;

/** The plus sign of an offset arrives as a space where a client has not encoded it. */
const readDate = (written: string, timeZone: string) =>
  parseWrittenDate(written.replace(/(?<=T[\d:.]+) /, "+"), timeZone);
