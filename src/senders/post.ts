import { z } from "zod";
import type { Cover } from "../content/article.ts";
import type { Outcome } from "../content/delivery.ts";
import { sitePath } from "../content/fields.ts";
import { linkFor } from "../content/links.ts";
import { receiveArticle } from "../content/receive.ts";
import { readSettings } from "../content/settings.ts";
import { findType, saveType } from "../content/types.ts";
import { dropRepeatedOpening, splitIntoSections } from "../html/sections.ts";
import { validate } from "../refusal.ts";
import type { Context } from "./sender.ts";

/** An article as the simpler senders state it: one language, one flat body, and a slug instead of a path. */
export interface Post {
  id: string;
  slug: string;
  occurredAt: number;
  title: string;
  seoTitle?: string;
  description?: string;
  excerpt?: string;
  html: string;
  cover?: Cover;
  tags?: string[];
  jsonLd?: object;
}

const BLOG = { key: "blog", name: "Blog", path: "/blog" };

export function receivePost({ db, site }: Context, sender: string, post: Post): Outcome {
  // A site under /blog must not have its articles under /blog/blog.
  const type = site.basePath ? undefined : BLOG;
  const { slug: path } = validate(z.object({ slug: sitePath }), { slug: `${type?.path ?? ""}/${post.slug}` });
  const isNew = linkFor(db, sender, post.id).articleId === null;
  const copy = {
    title: post.seoTitle ?? post.title,
    metaDescription: post.description ?? "",
    h1: post.title,
    excerpt: post.excerpt,
    directAnswer: "",
    keyTakeaways: [],
    sections: splitIntoSections(dropRepeatedOpening(post.html, post.title, post.cover?.url)),
    faq: [],
    sources: [],
  };
  if (type && !findType(db, type.key)) saveType(db, type, sender);
  return receiveArticle(db, {
    sender,
    senderId: post.id,
    occurredAt: post.occurredAt,
    mayRenumber: true,
    text: { lang: readSettings(db).language, copy, translations: {} },
    details: {
      path,
      type: type?.key,
      tags: post.tags ?? [],
      cover: post.cover ?? null,
      jsonLd: post.jsonLd ?? null,
      datePublished: isNew ? new Date(post.occurredAt).toISOString() : undefined,
    },
  });
}
