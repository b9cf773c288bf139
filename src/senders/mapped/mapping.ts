import * as z from "zod";
import { Refusal } from "../../refusal.ts";
import { MOST_IN_BATCH, type Platform } from "../posts/define-sender.ts";
import * as post from "../posts/post.ts";
import { oneByOne, stepsOf, valueAt } from "./paths.ts";

/** What a mapping can name, with the words that the owner sees. */
export const PARTS = {
  id: "Id",
  title: "Title",
  html: "Body, as HTML",
  markdown: "Body, as Markdown",
  slug: "Slug",
  description: "Description",
  cover: "Cover",
  coverAlt: "Cover's alt text",
  language: "Language",
  tags: "Tags",
  keyword: "Keyword",
  date: "Publication date",
  updatedAt: "Time of the change",
  status: "Status",
  event: "Kind of event",
};
export type Part = keyof typeof PARTS;

/** Where each part of an article is in a platform's payload, such as `{ title: "article.headline" }`. */
export type Mapping = Partial<Record<Part, string>>;

export function checkMapping(mapping: Mapping): void {
  const missing = [
    !mapping.id && "id",
    !mapping.title && "title",
    !mapping.html && !mapping.markdown && "body",
  ].filter(Boolean);
  if (missing.length > 0)
    throw new Refusal(
      "invalid",
      missing.map((part) => `No field is chosen as the ${part}.`),
    );
}

const TAKE_DOWN_EVENT = /(?<!un)(delet|archiv|trash)|unpublish|remov|withdraw/i;
const DRAFT_EVENT = /draft(ed)?$|draft.?(created|saved|updated)/i;
const PUBLISHING_EVENT =
  /(?<!un|dis|in|not.?)((publish|creat|updat|edit|chang|sav|generat|complet|schedul|approv|deliver|finish|add)(e|ed)?|ready|live|new|test)$|^(article|post)s?$|(new|add|create|update|edit|save|publish).?(article|post)s?$/i;

/** An event such as `post.rejected` carries a whole article too, so one that is not known must not publish it. */
const isKnownEvent = (event: unknown) =>
  typeof event !== "string" ||
  [TAKE_DOWN_EVENT, DRAFT_EVENT, PUBLISHING_EVENT].some((kind) => kind.test(event));

function schemaOf({ id, slug, status, event }: Mapping) {
  const mayTakeDown = Boolean(status || event);
  return z
    .object({
      id: id === slug ? post.slugAsId : post.id,
      // A take-down needs no title.
      title: mayTakeDown ? post.text : post.title,
      html: post.text,
      markdown: post.text,
      slug: id === slug ? post.slugAsId : post.text,
      description: post.text,
      cover: post.url,
      coverAlt: post.text,
      language: post.language,
      tags: post.tags,
      keyword: post.text,
      date: post.publicationDate,
      updatedAt: post.date,
      status: post.status,
      event: z
        .unknown()
        .refine(isKnownEvent, "is not known as an event that publishes, drafts or takes down")
        .optional(),
    })
    .refine(({ title, status }) => !mayTakeDown || title?.trim() || status === "withdrawn", {
      path: ["title"],
      error: "is missing",
    });
}

/** An event such as `post.deleted` outranks the status, and a switch such as `draft: true` is read by its name. */
function statusOf({ status, event }: Record<string, unknown>, name = ""): unknown {
  if (typeof event === "string") {
    if (TAKE_DOWN_EVENT.test(event)) return "withdrawn";
    if (DRAFT_EVENT.test(event)) return "draft";
  }
  if (typeof status !== "boolean") return status;
  if (/(draft|hidden|private|unpublished)$/i.test(name)) return status ? "draft" : "live";
  if (/(publish(ed)?|public|live|visible)$/i.test(name)) return status ? "live" : "draft";
  return status;
}

/** A payload is a batch if the id and the body are in the items of one list. */
function batchOf({ id = "", html, markdown }: Mapping): Platform<unknown>["batch"] {
  const [idSteps, bodySteps] = [stepsOf(id), stepsOf(html ?? markdown ?? "")];
  const shared = idSteps.slice(
    0,
    Math.max(
      0,
      idSteps.findIndex((step, index) => step !== bodySteps[index]),
    ),
  );
  if (!shared.includes("0")) return undefined;
  return {
    split(payload) {
      const items = [];
      // One more than is allowed is enough to refuse the batch.
      for (const item of oneByOne(payload, shared.slice(0, shared.lastIndexOf("0") + 1)))
        if (items.push(item) > MOST_IN_BATCH) break;
      return items;
    },
    alone: (_, item) => item as Record<string, unknown>,
  };
}

/** The part of a platform's definition that reads its payloads. */
export function readingBy(mapping: Mapping) {
  const places = Object.entries(mapping).map(([part, path]) => [part, stepsOf(path)] as const);
  const schema = schemaOf(mapping);
  return {
    schema,
    batch: batchOf(mapping),
    slugIsId: mapping.id === mapping.slug,
    fieldNames: mapping,
    pick(item: unknown) {
      const picked = Object.fromEntries(places.map(([part, steps]) => [part, valueAt(item, steps)]));
      return { ...picked, status: statusOf(picked, mapping.status) };
    },
    toPost: (sent: z.output<typeof schema>): post.Post => ({
      ...sent,
      title: sent.title ?? "",
      lang: sent.language,
      coverUrl: sent.cover,
      changedAt: sent.updatedAt,
    }),
  };
}
