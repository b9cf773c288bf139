import * as z from "zod";
import { type Article, findArticle } from "../../content/articles/article.ts";
import { dayOf } from "../../content/values/dates.ts";
import { exportableIds, exportableIdsAt } from "../../content/deliveries/sender-access.ts";
import { slugOf } from "../../content/articles/adoptable.ts";
import * as field from "../../content/values/fields.ts";
import { recordOfArticle } from "../../content/sender-state/sender-records.ts";
import { readSettings } from "../../content/structure/settings.ts";
import { exportedCopy, mapCopies } from "../../content/articles/text.ts";
import { exportableTopics } from "../../content/structure/topics.ts";
import { listPathAbove } from "../../content/structure/content-types.ts";
import { Refusal } from "../../refusal.ts";
import type { TaskContext } from "../sender.ts";
import { answer, call, refuse, SENDER, withoutEmpty } from "./command.ts";
import { profile } from "./profile.ts";

/** The sender reads at most 24 MB. */
const LARGEST_PAGE = 20_000_000;

const requestSchema = z.object({
  what: z.string(),
  cursor: field.unlessBlank(z.string()),
  limit: field.optional(
    z
      .int()
      .min(1)
      .transform((limit) => Math.min(limit, 500)),
  ),
  since: field.unlessBlank(
    z.union([field.instant, z.iso.date().transform(Date.parse)], "must be a time in ISO 8601"),
  ),
  paths: field.optional(field.listOf(z.string(), 1000)),
});

type Request = z.output<typeof requestSchema>;

export const exportSite = call(z.object({ export: requestSchema }), {
  writes: false,
  sample: () => ({ export: { what: "articles", cursor: null, limit: 1 } }),
  handle({ export: request }, context) {
    if (request.what === "articles") return answer(articles(request, context));
    if (request.what === "topics") return answer(topics(request, context));
    if (request.what === "profile") return answer({ profile: profile(context.db) });
    const details = ["export.what: must be articles, topics or profile"];
    return refuse({ status: 400, code: "unsupported_export", details });
  },
});

/** A cursor names the last item that was sent, as `<what>:<id>`. */
function lastSent({ what, cursor }: Request, form: RegExp): string {
  const id = cursor?.slice(what.length + 1) ?? "";
  if (!cursor || (cursor === `${what}:${id}` && form.test(id))) return id;
  throw new Refusal("invalid", "export.cursor: is not a cursor that this site gave out");
}

function articles(request: Request, context: TaskContext) {
  const { paths, limit = 10 } = request;
  const after = lastSent(request, /^[0-9a-z]{15}$/);
  const ids = paths
    ? exportableIdsAt(context.db, context.siteUrl, SENDER, paths).filter((id) => id > after)
    : exportableIds(context.db, SENDER, after, limit + 1);
  const items = [];
  let bytes = 0;
  for (const id of ids.slice(0, limit)) {
    const item = exportedArticle(findArticle(context.db, id)!, context);
    bytes += Buffer.byteLength(JSON.stringify(item));
    if (bytes > LARGEST_PAGE && items.length > 0) break;
    items.push(item);
  }
  return { items, next: ids.length > items.length ? `articles:${ids[items.length - 1]}` : null };
}

function exportedArticle({ id, version, state, ownership }: Article, { db, siteUrl }: TaskContext) {
  const { timeZone } = readSettings(db);
  const { path, lang, type, keyword, category } = state;
  const { copy, translations } = mapCopies(state, exportedCopy);
  return withoutEmpty({
    externalId: id,
    slug: slugOf(path, type ? listPathAbove(db, type, path) : undefined),
    path,
    url: siteUrl.url(path),
    lang,
    type,
    keyword,
    category,
    datePublished: dayOf(state.datePublished, timeZone),
    dateModified: dayOf(state.dateModified, timeZone),
    version,
    owner: recordOfArticle(db, id)?.senderId,
    maintenance: ownership.maintenance,
    copy,
    translations,
  });
}

function topics(request: Request, { db }: TaskContext) {
  const { since, limit = 50 } = request;
  const found = exportableTopics(db, SENDER, {
    after: Number(lastSent(request, /^\d{1,15}$/)),
    limit: limit + 1,
    since,
  });
  const items = found.slice(0, limit).map(({ id, keyword, status, volume, type, reason }) => {
    return withoutEmpty({ externalId: String(id), keyword, status, volume, type, reason });
  });
  return { items, next: found.length > limit ? `topics:${found[limit - 1]?.id}` : null };
}
