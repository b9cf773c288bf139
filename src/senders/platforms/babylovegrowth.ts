import * as z from "zod";
import { listOf, unlessBlank } from "../../content/values/fields.ts";
import { defineSender } from "../posts/define-sender.ts";
import * as post from "../posts/post.ts";
import { bearer, either, secretIn } from "../posts/proofs-of-origin.ts";

const question = z.object({ name: z.string(), acceptedAnswer: z.object({ text: z.string() }) });

export const babyLoveGrowth = defineSender({
  name: "babylovegrowth",
  title: "BabyLoveGrowth",
  evidence: "the vendor's page",
  proof: either(bearer, secretIn("X-API-Key")),
  schema: z.object({
    id: post.id,
    title: post.title,
    slug: post.text,
    metaDescription: post.text,
    keywords: post.text,
    content_html: post.text,
    content_markdown: post.text,
    jsonLd: unlessBlank(z.looseObject({})),
    faqJsonLd: unlessBlank(z.object({ mainEntity: listOf(question, 200) })),
    heroImageUrl: post.url,
    heroImageAlt: post.text,
    featureImageEnabled: z.boolean().nullish(),
    languageCode: post.language,
    lang: post.language,
    createdAt: post.date,
  }),
  toPost: (sent) => ({
    ...sent,
    html: sent.content_html,
    markdown: sent.content_markdown,
    description: sent.metaDescription,
    keyword: sent.keywords?.split(",")[0],
    faq: sent.faqJsonLd?.mainEntity.map(({ name, acceptedAnswer }) => ({ q: name, a: acceptedAnswer.text })),
    coverUrl: sent.featureImageEnabled === false ? undefined : sent.heroImageUrl,
    coverAlt: sent.heroImageAlt,
    lang: sent.languageCode ?? sent.lang,
    date: sent.createdAt,
  }),
  answer: ({ url }) => ({ success: true, link: url }),
});
