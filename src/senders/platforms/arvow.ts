import * as z from "zod";
import { defineSender } from "../posts/define-sender.ts";
import * as post from "../posts/post.ts";
import { secretIn } from "../posts/proofs-of-origin.ts";

export const arvow = defineSender({
  name: "arvow",
  title: "Arvow",
  evidence: "the vendor's page",
  proof: secretIn("X-SECRET"),
  schema: z.object({
    id: post.id,
    title: post.title,
    content: post.text,
    content_markdown: post.text,
    tags: post.tags,
    thumbnail: post.url,
    thumbnail_alt_text: post.text,
    metadescription: post.text,
    keyword_seed: post.text,
    language_code: post.language,
  }),
  toPost: (sent) => ({
    ...sent,
    html: sent.content,
    markdown: sent.content_markdown,
    coverUrl: sent.thumbnail,
    coverAlt: sent.thumbnail_alt_text,
    description: sent.metadescription,
    keyword: sent.keyword_seed,
    lang: sent.language_code,
  }),
  answer: ({ url }) => ({ url }),
});
