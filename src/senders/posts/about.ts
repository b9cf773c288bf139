import { peek } from "../payload.ts";
import type { About } from "../sender.ts";
import * as post from "./post.ts";

/** Reads what it can of a post that may yet be refused, from where the platforms usually put it. */
export function aboutPost(item: unknown, slugIsId = false): About & { subject: unknown } {
  const article = peek(item, "article") ?? peek(item, "data") ?? item;
  const [slug, title] = [peek(article, "slug"), peek(article, "title")];
  const time = peek(item, "timestamp") ?? peek(article, "updatedAt") ?? peek(article, "updated_at");
  const read = <Value>(schema: { safeParse(value: unknown): { data?: Value } }, value: unknown) =>
    value == null ? undefined : schema.safeParse(value).data;
  return {
    id: slugIsId ? read(post.slugAsId, slug) : read(post.id, peek(article, "id")),
    originalId: read(post.id, peek(article, "sourceArticleId")),
    subject: slug || title,
    title,
    occurredAt: Date.parse(read(post.requiredDate, time) ?? "") || undefined,
  };
}
