import { escapeAttribute } from "entities/escape";
import * as z from "zod";
import { listOf, unlessBlank } from "../../content/values/fields.ts";
import { defineSender } from "../posts/define-sender.ts";
import * as post from "../posts/post.ts";
import { bearer, signatureIn } from "../posts/proofs-of-origin.ts";
import { header } from "../../hmac.ts";

const SIGNATURE = "X-AutoSEO-Signature";
const signature = signatureIn(SIGNATURE);

function withInfographic(html: string | undefined, url: string | undefined) {
  const src = url && escapeAttribute(url);
  return html && url && !html.includes(url) && !html.includes(src!)
    ? `${html}\n<figure><img src="${src}" alt=""></figure>`
    : html;
}

export const getAutoSeo = defineSender({
  name: "getautoseo",
  title: "GetAutoSEO",
  evidence: "public receivers",
  answersProbes: true,
  proof: {
    description: `${bearer.description}, and ${signature.description} if sent`,
    holds: (request, secret) =>
      bearer.holds(request, secret) &&
      (!header(request.headers, SIGNATURE) || signature.holds(request, secret)),
    sign: (body, secret) => ({ ...bearer.sign(body, secret), ...signature.sign(body, secret) }),
  },
  schema: z.object({
    event: unlessBlank(z.enum(["article.published", "article.updated"])),
    id: post.id,
    sourceArticleId: unlessBlank(post.id),
    title: post.title,
    slug: post.text,
    metaDescription: post.text,
    content_html: post.text,
    content_markdown: post.text,
    heroImageUrl: post.url,
    heroImageAlt: post.text,
    infographicImageUrl: post.url,
    keywords: post.tags,
    faqSchema: listOf(z.object({ question: z.string(), answer: z.string() }), 200),
    languageCode: post.language,
    status: post.status,
    publishedAt: post.publicationDate,
    updatedAt: post.date,
  }),
  toPost: (sent) => ({
    ...sent,
    html: withInfographic(sent.content_html, sent.infographicImageUrl),
    markdown: sent.content_markdown,
    description: sent.metaDescription,
    coverUrl: sent.heroImageUrl,
    coverAlt: sent.heroImageAlt,
    keyword: sent.keywords[0],
    faq: sent.faqSchema.map(({ question, answer }) => ({ q: question, a: answer })),
    lang: sent.languageCode,
    translationOf: sent.sourceArticleId === sent.id ? undefined : sent.sourceArticleId,
    date: sent.publishedAt,
    changedAt: sent.updatedAt,
  }),
  deliveryId: ({ headers }) => header(headers, "X-AutoSEO-Delivery"),
  answer: ({ url }) => ({ url }),
  testAnswer: (url) => ({ url }),
});
