import { createHmac } from "node:crypto";

const mac = (secret, body) => createHmac("sha256", secret).update(body).digest("hex");
const bearer = (secret) => ({ Authorization: `Bearer ${secret}` });

/** Each platform's wire format, written apart from Postern's own definitions. */
export const PLATFORMS = {
  "aio-tracking": {
    setting: "AIO_WEBHOOK_SECRET",
    proof: (secret, body) => ({ "X-Webhook-Signature": `sha256=${mac(secret, body)}` }),
    body: ({ title, slug, html, time }) => ({
      event: "article.published",
      timestamp: time,
      data: { title, slug, htmlContent: html },
    }),
    test: { event: "test" },
    url: (answer) => answer.externalUrl,
    slugIsId: true,
  },
  outrank: {
    proof: bearer,
    body: ({ title, slug, html, time }) => ({
      event_type: "update_article",
      timestamp: time,
      data: { article: { id: "7", title, slug, content_html: html, image_url: null } },
    }),
    url: (answer) => answer.articles[0].url,
  },
  getautoseo: {
    proof: (secret, body) => ({ ...bearer(secret), "X-AutoSEO-Signature": mac(secret, body) }),
    body: ({ title, slug, html, time }) => ({
      event: "article.published",
      id: 7,
      title,
      slug,
      content_html: html,
      faqSchema: null,
      updatedAt: time,
    }),
    test: { event: "test" },
  },
  babylovegrowth: {
    proof: (secret) => ({ ...bearer(secret), "X-API-Key": secret }),
    body: ({ title, slug, html }) => ({
      id: 7,
      title,
      slug,
      content_html: html,
      keywords: "a, b",
      jsonLd: null,
    }),
    url: (answer) => answer.link,
  },
  arvow: {
    proof: (secret) => ({ "X-SECRET": secret }),
    body: ({ title, html }) => ({ id: 7, title, content: html, tags: null }),
    hasNoSlug: true,
  },
  rankyak: {
    proof: (secret) => ({ "X-RankYak-Secret": secret }),
    body: ({ title, slug, html, time }) => ({
      event: "article.published",
      status: "published",
      article: { id: 7, title, slug, html, updated_at: time, archived_at: null },
    }),
    test: { event: "article.published", article: { id: 0, title: "Sample", html: "<p>x</p>" } },
  },
  rankpill: {
    proof: (secret, body) => ({ "X-RankPill-Signature": mac(secret, body) }),
    body: ({ title, slug, html, time }) => ({
      title,
      slug,
      content_html: html,
      published_at: time,
      test: false,
    }),
    test: { title: "Sample", slug: "sample", content_html: "<p>x</p>", test: true },
    slugIsId: true,
  },
  blogseo: {
    proof: (secret) => ({ "X-Webhook-Secret": secret }),
    body: ({ title, slug, html }) => ({
      article: { id: "7", title, slug, content: html, format: "html" },
      main_image: null,
    }),
  },
  generic: { proof: bearer, body: ({ title, slug, html }) => ({ id: 7, title, slug, html }) },
};

const settingOf = (name) => PLATFORMS[name].setting ?? `${name.toUpperCase()}_SECRET`;
export const secretOf = (name) => `secret-of-${name}`;
export const ALL_OPEN = Object.fromEntries(
  Object.keys(PLATFORMS).map((name) => [settingOf(name), secretOf(name)]),
);

export function sendAs(site, name, payload, { secret = secretOf(name), headers = {} } = {}) {
  const body = typeof payload === "string" ? payload : JSON.stringify(payload);
  return site.post(body, { ...PLATFORMS[name].proof(secret, body), ...headers }, name);
}
