import { expect, test } from "vitest";
import { basic, startApi } from "../support/api.ts";
import { png } from "../support/images.ts";
import { copy } from "../support/site.ts";

const publish = { status: "publish" };

/** Each way in which a post is not public. `make` stores the post with these fields. */
const HIDDEN = {
  "a draft": (_, make) => make({ status: "draft" }),
  "a pending post": (_, make) => make({ status: "pending" }),
  "a private post": (_, make) => make({ status: "private" }),
  "a post with a password": (_, make) => make({ ...publish, password: "open sesame" }),
  "a scheduled post": (_, make) => make({ status: "future", date: "2099-01-01T09:00:00" }),
  "a post that waits for review": async (site, make) => {
    await site.settings({ review: { wordpress: "all" } });
    return make(publish);
  },
  "a post that was taken down": async (site, make) => {
    const post = await make(publish);
    await site.stranger("/posts?_embed");
    await site.client(`/posts/${post.id}`, undefined, "DELETE");
    return post;
  },
  "a post that was made private": async (site, make) => {
    const post = await make(publish);
    await site.stranger("/posts?_embed");
    return (await site.client(`/posts/${post.id}`, { status: "private" })).json;
  },
};

test.each(Object.entries(HIDDEN))("%s is in no answer to a stranger", async (_, hide) => {
  const site = await startApi();
  const tag = (await site.client("/tags", { name: "Zebra" })).json.id;
  const category = (await site.client("/categories", { name: "Zebras" })).json.id;
  const image = (await site.upload(await png("teal", 40, 30))).json;
  const fields = {
    title: "Zebra",
    content: "A zebra.",
    tags: [tag],
    categories: [category],
    featured_media: image.id,
  };
  const { id } = await hide(site, (more) => site.create({ ...fields, ...more }));
  expect((await site.client(`/posts/${id}`)).json.title.rendered).toBe("Zebra");

  const filters =
    `_embed search=zebra search=zeb search=zebra&orderby=relevance slug=zebra include=${id} tags=${tag}
    categories=${category} tags=${tag}&orderby=title after=2000-01-01T00:00:00 before=2100-01-01T00:00:00 lang=en
    modified_after=2000-01-01T00:00:00 orderby=modified order=asc author=1 status=publish`.split(/\s+/);
  const lists = [
    ...filters.map((filter) => `/posts?${filter}`),
    "/pages",
    "/tags",
    "/categories",
    "/tags?search=zeb",
    `/tags?include=${tag}`,
  ];
  for (const route of lists) {
    const { json, headers } = await site.stranger(route);
    expect(json, route).toEqual([]);
    expect(headers["x-wp-total"], route).toBe("0");
  }
  const items = [
    `/posts/${id}`,
    `/pages/${id}`,
    `/tags/${tag}`,
    `/categories/${category}`,
    `/tags?post=${id}`,
    `/media/${image.id}`,
  ];
  for (const route of items) expect((await site.stranger(route)).status, route).toBe(404);
  for (const status of ["any", "draft", "pending", "future", "private", "trash", "publish,draft"])
    expect((await site.stranger(`/posts?status=${status}`)).status, status).toBe(400);
  for (const route of ["/media", "/posts?context=edit"])
    expect((await site.stranger(route)).status, route).toBe(401);
  expect((await fetch(image.source_url)).status).toBe(404);
});

test("while an update waits for review, a stranger gets and finds only the approved text", async () => {
  const site = await startApi();
  const { id } = await site.create();
  await site.settings({ review: { wordpress: "all" } });
  const tags = [(await site.client("/tags", { name: "Zebra" })).json.id];
  const update = await site.client(`/posts/${id}`, {
    title: "Zebra",
    content: "A zebra.",
    slug: "zebra",
    tags,
  });
  expect(update.json.status).toBe("pending");
  for (const route of [`/posts/${id}?_embed`, "/posts?_embed", "/posts?orderby=title"]) {
    const { text } = await site.stranger(route);
    expect(text, route).toContain("Grind finer.");
    expect(text, route).not.toMatch(/zebra/i);
  }
  for (const route of ["/posts?search=zebra", "/posts?slug=zebra", "/tags"])
    expect((await site.stranger(route)).json, route).toEqual([]);
  await site.approve("/blog/sour-coffee");
  expect((await site.stranger(`/posts/${id}`)).json.content.rendered).toContain("A zebra.");
});

test("the password shows and changes nothing of another sender's that readers do not get", async () => {
  const site = await startApi();
  await site.publish();
  const [{ id }] = (await site.client("/posts")).json;
  expect((await site.client(`/posts/${id}`, { title: "Mine" })).json.code).toBe("rest_cannot_edit");
  expect((await site.client(`/posts/${id}`, undefined, "DELETE")).status).toBe(403);
  await site.settings({ review: { autopseo: "all" } });
  await site.update({ rev: 2, copy: copy("A zebra.") });
  expect((await site.client("/posts?status=any&context=edit")).text).not.toContain("zebra");
  expect((await site.client("/posts?status=any&search=zebra")).json).toEqual([]);
  await site.unpublish({ rev: 3 });
  expect((await site.client("/posts?status=any,trash")).json).toEqual([]);
  expect((await site.client(`/posts/${id}`)).status).toBe(404);
});

test.each(["/posts", "/pages", "/posts/1", "/tags", "/categories", "/media"])(
  "a stranger cannot write to %s",
  async (route) => {
    const site = await startApi();
    await site.create();
    expect((await site.stranger(route, { title: "Mine", name: "Mine" })).status).toBe(401);
  },
);

test("ten wrong passwords lock their address out, and reading goes on", async () => {
  const site = await startApi();
  const from = (address, password?) =>
    site.get("/wp-json/wp/v2/users", { ...basic(password), "X-Forwarded-For": address });
  for (let count = 0; count < 10; count++) expect((await from("203.0.113.1", "wrong")).status).toBe(401);
  expect((await from("203.0.113.1", "wrong")).status).toBe(429);
  expect((await from("203.0.113.1")).status).toBe(429);
  expect((await from("203.0.113.2")).status).toBe(200);
  expect((await site.get("/wp-json/wp/v2/posts", { "X-Forwarded-For": "203.0.113.1" })).status).toBe(200);
});

test("many requests at once with the right password are all answered", async () => {
  const site = await startApi();
  const answers = await Promise.all(Array.from({ length: 30 }, () => site.client("/users/me")));
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200]));
});
