import * as z from "zod";
import { defineSender } from "../posts/define-sender.ts";
import * as post from "../posts/post.ts";
import { bearer, either, signatureIn } from "../posts/proofs-of-origin.ts";

export const rankPill = defineSender({
  name: "rankpill",
  title: "RankPill",
  evidence: "the vendor's page, in part",
  proof: either(signatureIn("X-RankPill-Signature"), bearer),
  slugIsId: true,
  schema: z.object({
    title: post.title,
    slug: post.slugAsId,
    meta_description: post.text,
    content_html: post.text,
    content_markdown: post.text,
    featured_image: post.url,
    published_at: post.date,
  }),
  toPost: (sent) => ({
    ...sent,
    id: sent.slug,
    html: sent.content_html,
    markdown: sent.content_markdown,
    description: sent.meta_description,
    coverUrl: sent.featured_image,
    // Despite its name, this is the time of sending.
    changedAt: sent.published_at,
  }),
  answer: ({ url }) => ({ url }),
});
