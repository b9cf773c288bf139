import * as z from "zod";
import { optional, unlessBlank } from "../../content/values/fields.ts";
import { defineSender } from "../posts/define-sender.ts";
import * as post from "../posts/post.ts";
import { secretIn } from "../posts/proofs-of-origin.ts";

export const blogSeo = defineSender({
  name: "blogseo",
  title: "BlogSEO",
  evidence: "the vendor's page, in part",
  proof: secretIn("X-Webhook-Secret"),
  schema: z.object({
    article: z.object({
      id: post.id,
      slug: post.text,
      title: post.title,
      content: z.string(),
      format: unlessBlank(
        z
          .string()
          .toLowerCase()
          .pipe(z.enum(["markdown", "html"])),
      ),
      published_at: post.publicationDate,
      main_image_url: post.url,
      meta_description: post.text,
      keyword: post.text,
    }),
    timestamp: post.date,
    main_image: optional(z.object({ url: post.url, alt: post.text })),
  }),
  toPost: ({ article, main_image, timestamp }) => ({
    ...article,
    // Markdown lets HTML through, so it is the safe reading where no format is stated.
    [article.format ?? "markdown"]: article.content,
    description: article.meta_description,
    coverUrl: main_image?.url ?? article.main_image_url,
    coverAlt: main_image?.alt,
    date: article.published_at,
    changedAt: timestamp,
  }),
  answer: ({ url }) => ({ url }),
});
