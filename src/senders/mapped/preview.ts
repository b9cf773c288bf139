import { newState } from "../../content/articles/article.ts";
import { readSettings } from "../../content/structure/settings.ts";
import { slugify } from "../../content/values/paths.ts";
import { Refusal } from "../../refusal.ts";
import { copyOf } from "../posts/copy.ts";
import { readPost } from "../posts/read-post.ts";
import { plainSlug } from "../posts/post.ts";
import { isDraft } from "../posts/receive-post.ts";
import { sectionOf } from "../posts/section.ts";
import type { TaskContext } from "../sender.ts";
import { checkMapping, type Mapping, readingBy } from "./mapping.ts";

/** What a mapping makes of a sample's first article. It stores nothing, and refuses what cannot be read. */
export function previewOf(
  context: TaskContext,
  sender: string,
  mapping: Mapping,
  sample: Record<string, unknown>,
) {
  checkMapping(mapping);
  const reading = readingBy(mapping);
  const items = reading.batch?.split(sample) ?? [sample];
  if (items.length === 0) throw new Refusal("invalid", "The sample has no article where these fields are.");
  const { post, notes } = readPost(reading, reading.pick(items[0]));
  const slug = plainSlug(post.slug?.trim() || slugify(post.title) || "article");
  const isLater = Date.parse(post.date ?? "") > Date.now();
  const state = newState({
    lang: post.lang ?? readSettings(context.db).language,
    copy: copyOf(post),
    translations: {},
    path: `${sectionOf(context, sender).replace(/\/$/, "")}/${slug}`,
    status:
      post.status === "withdrawn"
        ? "withdrawn"
        : isDraft(post, undefined)
          ? "draft"
          : isLater
            ? "scheduled"
            : "live",
    tags: post.tags,
    cover: post.coverUrl ? { url: post.coverUrl, alt: post.coverAlt } : null,
    datePublished: post.date,
  });
  return { state, notes, count: items.length };
}
