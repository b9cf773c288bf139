import { hash } from "node:crypto";
import { z } from "zod";
import * as field from "../content/fields.ts";
import { once } from "../content/order.ts";
import { normalisePath } from "../content/paths.ts";
import { validate } from "../refusal.ts";
import { parsedOrNothing, peek, smallEventOf } from "./payload.ts";
import { receivePost } from "./post.ts";
import { conflict } from "./problems.ts";
import { bearerToken, header, hmac, matchesAny } from "./proof.ts";
import { type Context, type Reply, refusal, type Sender, type SignedRequest } from "./sender.ts";

const SECRET = "AIO_WEBHOOK_SECRET";
const API_KEY = "AIO_API_KEY";
const SIGNATURE = "X-Webhook-Signature";

const published = z.object({
  event: z.literal("article.published", "must be article.published or test"),
  timestamp: field.instant,
  data: z.object({
    title: z.string().trim().min(1, "is empty"),
    htmlContent: field.requiredHtml,
    slug: field.name.transform((slug) => normalisePath(slug).replace(/^\//, "")),
    excerpt: field.unlessBlank(z.string()),
    seoTitle: field.unlessBlank(z.string()),
    metaDesc: field.unlessBlank(z.string()),
    coverImageUrl: field.unlessBlank(z.string().max(4000)),
    tags: field.tags,
    schemaMarkup: z.unknown().optional().transform(markupOf),
  }),
});

export const aioTracking: Sender = {
  name: "aio-tracking",
  title: "aio-tracking",
  steps: [
    "Make up a long webhook secret, an API key or both, and save them here.",
    "In aio-tracking's webhook wizard, enter the webhook address as the Site URL, with the same secret and key.",
    "Choose “Test Connection”.",
  ],
  secrets: [
    { setting: SECRET, label: "Webhook secret" },
    { setting: API_KEY, label: "API key" },
  ],
  verify(request, secretsOf) {
    const [keys, secrets] = [secretsOf(API_KEY), secretsOf(SECRET)];
    if (keys.length > 0 && !matchesAny(bearerToken(request.headers), keys))
      return "The API key is missing or wrong.";
    if (secrets.length === 0 || isTest(request)) return undefined;
    const expected = secrets.map((secret) => `sha256=${hmac(secret, request.body)}`);
    if (matchesAny(header(request.headers, SIGNATURE), expected)) return undefined;
    return `${SIGNATURE} is missing, or does not match this site's secret.`;
  },
  isAnonymous: (request, secretsOf) => secretsOf(API_KEY).length === 0 && isTest(request),
  sign(body, secretsOf) {
    const [[key], [secret]] = [secretsOf(API_KEY), secretsOf(SECRET)];
    return {
      ...(key && { Authorization: `Bearer ${key}` }),
      ...(secret && !isTest({ body }) && { [SIGNATURE]: `sha256=${hmac(secret, body)}` }),
    };
  },
  errorBody: ({ details }) => ({ error: details.join(" ") }),
  interpret(payload, { body }) {
    const event = typeof payload.event === "string" ? payload.event : "";
    if (event === "test")
      return { event, writes: false, run: () => ({ status: 200, body: { ok: true }, outcome: "tested" }) };
    const receipt = { sender: aioTracking.name, deliveryId: hash("sha256", body, "base64url") };
    const run = (context: Context) => once(context.db, receipt, () => publish(payload, context));
    return { event, subject: peek(payload, "data", "slug"), writes: true, run };
  },
};

function publish(payload: unknown, context: Context): Reply {
  const { timestamp, data } = validate(published, payload);
  const outcome = receivePost(context, aioTracking.name, {
    id: data.slug,
    slug: data.slug,
    occurredAt: timestamp,
    title: data.title,
    seoTitle: data.seoTitle,
    description: data.metaDesc,
    excerpt: data.excerpt,
    html: data.htmlContent,
    cover: data.coverImageUrl ? { url: data.coverImageUrl } : undefined,
    tags: data.tags,
    jsonLd: data.schemaMarkup,
  });
  if (outcome.kind === "conflict") return refusal(aioTracking, conflict(outcome.reason));
  const body = { externalId: data.slug, externalUrl: context.site.url(outcome.article?.state.path ?? "/") };
  return { status: 200, body, outcome: outcome.kind };
}

/** The one request that comes unsigned. */
const isTest = ({ body }: Pick<SignedRequest, "body">): boolean => smallEventOf(body) === "test";

/** It may be one node or a list of them, and it may not parse at all. */
function markupOf(json: unknown): object | undefined {
  return typeof json === "string"
    ? parsedOrNothing(Buffer.from(json.trim().startsWith("[") ? `{"@graph":${json}}` : json))
    : undefined;
}
