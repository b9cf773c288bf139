import * as z from "zod";
import { unlessBlank } from "../../content/values/fields.ts";
import { peek } from "../payload.ts";
import { defineSender } from "../posts/define-sender.ts";
import * as post from "../posts/post.ts";
import { secretIn } from "../posts/proofs-of-origin.ts";

export const rankYak = defineSender({
  name: "rankyak",
  title: "RankYak",
  evidence: "public receivers",
  proof: secretIn("X-RankYak-Secret"),
  isTest: (payload) => [0, "0"].some((sample) => sample === peek(payload, "article", "id")),
  schema: z.object({
    event: unlessBlank(z.enum(["article.published", "article.updated"])),
    status: post.status,
    article: z.object({
      id: post.id,
      title: post.title,
      slug: post.text,
      excerpt: post.text,
      meta_title: post.text,
      meta_description: post.text,
      html: post.text,
      markdown: post.text,
      header_image_url: post.url,
      publish_at: post.publicationDate,
      published_at: post.publicationDate,
      updated_at: post.date,
      archived_at: post.takeDownDate,
    }),
  }),
  toPost: ({ status, article }) => ({
    ...article,
    seoTitle: article.meta_title,
    description: article.meta_description,
    coverUrl: article.header_image_url,
    status: article.archived_at ? "withdrawn" : status,
    // An article that was published ahead of its plan still names the planned time.
    date: article.published_at ?? article.publish_at,
    changedAt: article.updated_at,
  }),
  answer: ({ url, status }) => (status === "draft" ? {} : { url }),
});
