import { expect, test } from "vitest";
import { findArticle } from "../../src/content/articles/article.ts";
import { saveRedirects } from "../../src/content/addresses/owner-redirects.ts";
import { findRefusedText } from "../../src/content/deliveries/conflicts.ts";
import { settleConflict, sidesOfConflict } from "../../src/content/deliveries/settle-conflict.ts";
import { SiteUrl } from "../../src/content/values/site-url.ts";
import { ALL_OPEN, sendAs } from "../support/platforms.ts";
import { copy, startSite } from "../support/site.ts";

const start = () => startSite({ env: ALL_OPEN });

test("the owner's excerpt outlives AutoPSEO, which has no such field", async () => {
  const site = await start();
  const { id, version } = await site.put({
    path: "/answers/sour",
    copy: copy("Mine.", { excerpt: "Short." }),
  });
  await site.command("articles.adopted", { articles: [{ externalId: id, articleId: "a1" }] });
  expect((await site.publish({ copy: copy("Mine.") })).status).toBe(200);
  expect((await site.update({ basedOn: version, copy: copy("New.") })).status).toBe(200);
  expect(site.stored().copy).toMatchObject(copy("New.", { excerpt: "Short." }));

  await site.edit({ copy: copy("New.", { excerpt: "Shorter." }) });
  expect((await site.publish({ copy: copy("New.") })).status).toBe(200);
  expect((await site.update({ copy: copy("Newer.") })).status).toBe(409);
  expect(site.stored().copy.excerpt).toBe("Shorter.");
});

test("what the owner took down does not come back under another id", async () => {
  const site = await start();
  const { version } = (await site.publish()).json;
  await site.edit({ status: "withdrawn" });
  expect((await site.publish({ id: "a2" })).json.error).toBe("conflict");
  expect((await site.update({ id: "a2", basedOn: version, copy: copy("New.") })).json.error).toBe("conflict");
  expect((await site.get("/answers/sour")).status).toBe(410);
  expect((await site.publish({ id: "a3", copy: copy("Another.") })).json.error).toBe("conflict");
  expect((await site.get("/answers/sour")).status).toBe(410);
});

test("a text that is refused under another id is kept, and taking it makes that id the article's", async () => {
  const site = await start();
  const { version } = (await site.publish()).json;
  const { id } = await site.edit({ status: "withdrawn" });
  await site.update({ id: "a2", basedOn: version, copy: copy("New.") });
  await site.db.write(() => {
    const [article, refused] = [findArticle(site.db, id), findRefusedText(site.db, id)];
    const { theirs } = sidesOfConflict(site.db, article, refused);
    settleConflict(
      site.db,
      new SiteUrl("https://example.com"),
      article,
      refused,
      { ...theirs, status: "live" },
      { kind: "user", name: "owner" },
    );
  });
  expect((await site.get("/answers/sour")).text).toContain("New.");
  expect((await site.update({ id: "a2", copy: copy("Newer.") })).status).toBe(200);
  expect(site.stored()).toMatchObject({ id, copy: copy("Newer.") });
});

test.each(["/káva", "káva/", " k%C3%A1va", "ka\u0301va"])(
  "nor under its slug written as %j",
  async (slug) => {
    const site = await start();
    await sendAs(site, "rankpill", { title: "A", slug: "káva", content_html: "One" });
    await site.edit({ status: "withdrawn" }, "/blog/káva");
    expect((await sendAs(site, "rankpill", { title: "A", slug, content_html: "Two" })).status).toBe(409);
  },
);

test("a sender does not publish an article that the owner has postponed", async () => {
  const site = await start();
  const post = { id: 1, title: "A", html: "x" };
  await sendAs(site, "generic", { ...post, date: "2098-01-01" });
  await site.edit({ datePublished: "2099-01-01" }, "/blog/a");
  expect((await sendAs(site, "generic", post)).status).toBe(409);
  expect((await site.get("/blog/a")).status).toBe(404);
});

test("a delivery neither renames nor moves one of the site's own types", async () => {
  const site = await start();
  const type = { key: "answers", name: "Good answers", path: "/answers" };
  await site.put({ path: "/answers/mine", type, copy: copy() });
  await site.publish({ type: { key: "answers" } });
  expect(site.rows("types")).toMatchObject([type]);
});

test("the owner's name for a sender's type lasts until the sender renames it", async () => {
  const site = await start();
  const type = { key: "answers", name: "Mine", path: "/answers" };
  await site.publish();
  await site.edit({ type });
  await site.publish({ id: "a2", path: "/answers/bitter" });
  expect(site.rows("types")).toMatchObject([type]);
  await site.update({ type: { ...type, name: "Theirs" } });
  expect(site.rows("types")).toMatchObject([{ name: "Theirs" }]);
});

test("a date and a type that were changed after an adoption outlive the first update", async () => {
  const site = await start();
  const [exported, type] = ["answers", "guides"].map((key) => ({ key, path: `/${key}` }));
  const { id } = await site.put({
    path: "/answers/sour",
    type: exported,
    datePublished: "2020-05-01",
    copy: copy(),
  });
  await site.command("articles.adopted", { articles: [{ externalId: id, articleId: "a1" }] });
  const { version } = await site.edit({ type, datePublished: "2021-01-01" });
  await site.update({ basedOn: version, datePublished: "2020-05-01", copy: copy("New.") });
  expect(site.stored()).toMatchObject({ type: "guides", datePublished: "2021-01-01", copy: copy("New.") });
});

test("removing a path value leaves the owner's redirect at its path", async () => {
  const site = await start();
  const path = "/origins/kenya";
  await site.db.write(() =>
    saveRedirects(site.db, new SiteUrl("https://example.com"), [{ from: path, to: "/" }]),
  );
  await site.command("path.add", { path: { path, value: { name: "Kenya" } } });
  await site.command("path.remove", { path: { path } });
  expect((await site.get(path)).headers.location).toBe("https://example.com/");
});

test("a draft translation that came first is not published with its original", async () => {
  const site = await start();
  const post = { title: "A", content_html: "x" };
  await sendAs(site, "getautoseo", {
    ...post,
    id: 2,
    sourceArticleId: 1,
    languageCode: "de",
    status: "draft",
  });
  await sendAs(site, "getautoseo", { ...post, id: 3, sourceArticleId: 1, languageCode: "fr" });
  await sendAs(site, "getautoseo", { ...post, id: 1, languageCode: "en" });
  expect(Object.keys(site.stored("/blog/a").translations)).toEqual(["fr"]);
});

test("a second take-down leaves the redirect that the owner added after the first", async () => {
  const site = await start();
  await site.publish();
  await site.unpublish();
  await site.edit({ redirectTo: "/" });
  await site.unpublish();
  expect((await site.get("/answers/sour")).headers.location).toBe("https://example.com/");
});
