import { wordpress as piece } from "@activepieces/piece-wordpress";
import { expect, test } from "vitest";
import WPAPI from "wpapi";
import { API_PASSWORD, startApi } from "../support/api.ts";
import { png } from "../support/images.ts";

test("wpapi finds the API, uploads, publishes, updates, lists and deletes", async () => {
  const site = await startApi();
  const wp = (await WPAPI.discover(site.origin)).auth({ username: "me", password: API_PASSWORD });
  const image = await wp
    .media()
    .file(await png(), "cup.png")
    .create({ alt_text: "A cup" });
  const category = await wp.categories().create({ name: "Brewing" });
  const tag = await wp.tags().create({ name: "Q&A" });
  const post = await wp.posts().create({
    title: "Sour coffee",
    content: "Grind finer.\n\nThen taste.",
    status: "publish",
    categories: [category.id],
    tags: [tag.id],
    featured_media: image.id,
  });
  expect(post).toMatchObject({
    status: "publish",
    categories: [category.id],
    tags: [tag.id],
    featured_media: image.id,
  });
  expect(post.link).toBe(`${site.origin}/blog/sour-coffee`);
  expect((await site.get("/blog/sour-coffee")).text).toContain("<p>Then taste.</p>");
  expect((await fetch(image.source_url)).status).toBe(200);

  await wp.posts().id(post.id).update({ title: "Bitter coffee" });
  const listed = await wp.posts().categories(category.id).embed();
  expect(listed._paging.total).toBe(1);
  expect(listed[0]).toMatchObject({
    slug: "sour-coffee",
    title: { rendered: "Bitter coffee" },
    tags: [tag.id],
  });
  expect(listed[0].content.rendered).toContain("<p>Then taste.</p>");
  expect(listed[0]._embedded["wp:featuredmedia"][0].alt_text).toBe("A cup");

  expect((await wp.posts().id(post.id).delete()).status).toBe("trash");
  expect((await site.get("/blog/sour-coffee")).status).toBe(410);
  expect(await wp.posts()).toHaveLength(0);
});

test("Activepieces checks its password, uploads, publishes, updates, lists and deletes", async () => {
  const site = await startApi();
  const props = { username: "me", password: API_PASSWORD, website_url: site.origin };
  const run = (action, propsValue) => piece.actions()[action].run({ auth: { props }, propsValue });
  expect((await piece.auth.validate({ auth: props })).valid).toBe(true);
  expect((await piece.auth.validate({ auth: { ...props, password: "wrong" } })).valid).toBe(false);

  const { body: post } = await run("create_post", {
    title: "Sour coffee",
    content: "<p>Grind finer.</p>",
    status: "publish",
    featured_media_file: { filename: "cup.png", base64: (await png()).toString("base64") },
  });
  expect((await run("get_media", { media_id: post.featured_media })).title.rendered).toBe("cup");
  await run("update_blog_post", { post_id: post.id, content: "<p>Grind coarser.</p>" });
  expect((await site.get("/blog/sour-coffee")).text).toContain("Grind coarser.");
  expect(await run("list_posts", { search: "coarser" })).toMatchObject({
    total: 1,
    posts: [{ id: post.id }],
  });

  await run("create_tag", { name: "Beans" });
  await run("create_tag", { name: "Beans" });
  expect((await run("list_tags", {})).total).toBe(1);
  await run("create_page", { title: "About us", content: "We roast.", status: "publish" });
  expect((await site.get("/about-us")).text).toContain("We roast.");

  await run("delete_post_permanently", { post_id: post.id });
  expect((await run("list_posts", {})).total).toBe(0);
});
