import { expect, test } from "vitest";
import { proposeMapping } from "../../src/senders/mapped/propose.ts";
import { POSTS } from "../support/full-bodies.ts";

const html = "<p>Words.</p>";
const under = (prefix, fields) =>
  Object.fromEntries(Object.entries(fields).map(([part, name]) => [part, prefix + name]));
const usual = { id: "id", title: "title", html: "content_html", slug: "slug" };
const RIGHT = {
  "aio-tracking": under("data.", { ...usual, id: "slug", html: "htmlContent", cover: "coverImageUrl" }),
  outrank: under("data.articles.0.", { ...usual, date: "created_at" }),
  getautoseo: { ...usual, language: "languageCode", status: "status", date: "publishedAt" },
  babylovegrowth: { ...usual, cover: "heroImageUrl", description: "metaDescription" },
  arvow: { id: "id", title: "title", html: "content", cover: "thumbnail", tags: "tags" },
  rankyak: { ...under("article.", { ...usual, html: "html" }), status: "status" },
  rankpill: { ...usual, id: "slug" },
  blogseo: under("article.", { id: "id", title: "title", markdown: "content", slug: "slug" }),
  generic: { id: "id", title: "title", markdown: "markdown", slug: "slug" },
};

test.each(Object.keys(RIGHT))("one payload from %s is enough to find its fields", (name) => {
  const sample = POSTS[name]("sample");
  // The full body has an id that RankPill itself does not send.
  if (name === "rankpill") delete sample.id;
  expect(proposeMapping(sample)).toMatchObject(RIGHT[name]);
});

test.each([
  [
    "an envelope's name is not the title",
    { name: "My hook", article: { id: 1, title: "A", html } },
    { title: "article.title" },
  ],
  [
    "an envelope's id is not the article's",
    { id: "evt_1", data: { slug: "a", title: "A", body: html } },
    { id: "data.slug" },
  ],
  [
    "an author's fields are not the article's",
    { author: { id: 1, name: "B" }, post_id: 2, post_title: "A", post_content: html },
    { id: "post_id", title: "post_title" },
  ],
  [
    "a section is not the article",
    { id: 1, sections: [{ title: "B", content: html }], headline: "A", body: html },
    { title: "headline", html: "body" },
  ],
  [
    "a text may be wrapped",
    { id: 1, title: { rendered: "A" }, content: { rendered: html } },
    { title: "title.rendered", html: "content.rendered" },
  ],
  [
    "a record's id is beside its attributes",
    { data: [{ id: 1, attributes: { title: "A", body: "Words." } }] },
    { id: "data.0.id", markdown: "data.0.attributes.body" },
  ],
  [
    "a body with an odd name is known by its HTML",
    { id: 1, title: "A", "the.story": html },
    { html: "the\\.story" },
  ],
  [
    "a field that is blank in the sample still counts",
    { id: 1, title: "A", html, cover_image: null },
    { cover: "cover_image" },
  ],
])("%s", (_, sample, mapping) => {
  expect(proposeMapping(sample)).toMatchObject(mapping);
});

test("an envelope's word of success is no status", () => {
  expect(proposeMapping({ status: "success", data: { id: 1, title: "A", html } })).not.toHaveProperty(
    "status",
  );
});
