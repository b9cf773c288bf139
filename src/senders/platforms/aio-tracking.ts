import * as z from "zod";
import { parsedOrNothing, smallEventOf } from "../payload.ts";
import { hashOfBody, defineSender } from "../posts/define-sender.ts";
import * as post from "../posts/post.ts";
import { bearer, signatureIn } from "../posts/proofs-of-origin.ts";
import type { Sender } from "../sender.ts";

const SECRET = "AIO_WEBHOOK_SECRET";
const API_KEY = "AIO_API_KEY";
const signature = signatureIn("X-Webhook-Signature", "sha256=");

/** The one request that comes unsigned. */
const isTest = (body: Buffer) => smallEventOf(body) === "test";

/** Parses `schemaMarkup`, which may be one JSON-LD node, a list of them, or invalid. */
const markupOf = (json: unknown) =>
  typeof json === "string"
    ? parsedOrNothing(Buffer.from(json.trim().startsWith("[") ? `{"@graph":${json}}` : json))
    : undefined;

export const aioTracking: Sender = {
  ...defineSender({
    name: "aio-tracking",
    title: "aio-tracking",
    evidence: "the vendor's page",
    proof: signature,
    slugIsId: true,
    schema: z.object({
      event: z.literal("article.published", "must be article.published or test"),
      timestamp: post.requiredDate,
      data: z.object({
        title: post.title,
        htmlContent: z.string(),
        slug: post.slugAsId,
        excerpt: post.text,
        seoTitle: post.text,
        metaDesc: post.text,
        coverImageUrl: post.url,
        tags: post.tags,
        schemaMarkup: z.unknown().optional(),
      }),
    }),
    toPost: ({ timestamp, data }) => ({
      ...data,
      id: data.slug,
      html: data.htmlContent,
      description: data.metaDesc,
      coverUrl: data.coverImageUrl,
      jsonLd: markupOf(data.schemaMarkup),
      changedAt: timestamp,
    }),
    deliveryId: hashOfBody,
    answer: ({ id, url }) => ({ externalId: id, externalUrl: url }),
  }),

  // Unlike the others it has two secrets, and each one that is set is enforced.
  proof: `${signature.description} and ${bearer.description}, each if set`,
  secrets: [
    { setting: SECRET, label: "Webhook secret" },
    { setting: API_KEY, label: "API key" },
  ],
  steps: [
    "Make up a long webhook secret, an API key or both, and save them here.",
    "In aio-tracking's webhook wizard, enter the webhook address as the Site URL, with the same secret and key.",
    "Choose “Test Connection”.",
  ],
  verify(request, secretsOf) {
    const [[key], [secret]] = [secretsOf(API_KEY), secretsOf(SECRET)];
    if (key && !bearer.holds(request, key)) return "The API key is missing or wrong.";
    if (secret && !isTest(request.body) && !signature.holds(request, secret))
      return "X-Webhook-Signature is missing, or does not match this site's secret.";
    return undefined;
  },
  isAnonymous: ({ body }, secretsOf) => secretsOf(API_KEY).length === 0 && isTest(body),
  sign(body, secretsOf) {
    const [[key], [secret]] = [secretsOf(API_KEY), secretsOf(SECRET)];
    return {
      ...(key && bearer.sign(body, key)),
      ...(secret && !isTest(body) && signature.sign(body, secret)),
    };
  },
};
