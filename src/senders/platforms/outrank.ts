import * as z from "zod";
import { Refusal } from "../../refusal.ts";
import { isObject, peek } from "../payload.ts";
import { hashOfBody, defineSender } from "../posts/define-sender.ts";
import * as post from "../posts/post.ts";
import { bearer } from "../posts/proofs-of-origin.ts";

export const outrank = defineSender({
  name: "outrank",
  title: "Outrank",
  evidence: "public receivers",
  proof: bearer,
  batch: {
    split({ event_type, timestamp, data }) {
      if (event_type !== "publish_articles" && event_type !== "update_article") {
        throw new Refusal("invalid", "event_type: must be publish_articles or update_article");
      }
      const articles = [peek(data, "articles") ?? peek(data, "article") ?? []].flat();
      return articles.map((article) => (isObject(article) ? { ...article, timestamp } : article));
    },
    alone: (payload, article) => ({ ...payload, data: { articles: [article] } }),
  },
  schema: z.object({
    id: post.id,
    title: post.title,
    slug: post.text,
    content_html: post.text,
    content_markdown: post.text,
    meta_description: post.text,
    image_url: post.url,
    tags: post.tags,
    created_at: post.date,
    timestamp: post.date,
  }),
  toPost: (sent) => ({
    ...sent,
    html: sent.content_html,
    markdown: sent.content_markdown,
    description: sent.meta_description,
    coverUrl: sent.image_url,
    date: sent.created_at,
    changedAt: sent.timestamp,
  }),
  deliveryId: (request) => (request.body.includes('"timestamp"') ? hashOfBody(request) : undefined),
  answer: ({ id, url }) => ({ id, url }),
});
