import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { saveTopic } from "../../src/content/structure/topics.ts";
import { copy, startSite } from "../support/site.ts";

const GUIDES = { key: "guides", name: "Guides", path: "/guides" };
const exported = async (site, fields = {}) =>
  (await site.command("site.export", { export: { what: "articles", ...fields } })).json;
const pathsIn = async (site, fields?) => (await exported(site, fields)).items.map(({ path }) => path);
const adopt = async (site, { id, path }, articleId = "a1") =>
  (await site.command("articles.adopted", { articles: [{ externalId: id, articleId, path }] })).json;

describe("articles", () => {
  test("an item is complete, with its HTML exactly as stored", async () => {
    const site = await startSite();
    const sections = [{ heading: "", bodyHtml: "<P onclick=x>As typed" }];
    const maintenance = { kind: "refresh", reason: "Old prices" };
    const mine = await site.put({
      path: "/guides/a/цены",
      type: GUIDES,
      datePublished: "2020-05-01T23:30:00-07:00",
      maintenance,
      copy: { title: "T", sections },
    });
    expect((await exported(site)).items).toEqual([
      {
        externalId: mine.id,
        version: mine.version,
        slug: "a/цены",
        path: "/guides/a/цены",
        url: "https://example.com/guides/a/%D1%86%D0%B5%D0%BD%D1%8B",
        lang: "en",
        type: "guides",
        datePublished: "2020-05-01",
        dateModified: "2020-05-01",
        maintenance,
        copy: expect.objectContaining({ title: "T", h1: "T", sections: [{ ...sections[0], heading: "T" }] }),
      },
    ]);
  });

  test("what is not the sender's to manage is neither exported nor adopted", async () => {
    const site = await startSite({ env: { AIO_API_KEY: "key" } });
    const data = { title: "T", slug: "aio", htmlContent: "<p>x</p>" };
    await site.post(
      JSON.stringify({ event: "article.published", timestamp: "2026-01-01T00:00:00Z", data }),
      { Authorization: "Bearer key" },
      "aio-tracking",
    );
    const withheld = [site.stored("/blog/aio")];
    const reasons = [
      { status: "draft" },
      { status: "withdrawn" },
      { standalone: true },
      { keptBack: true },
      { path: "/a.html" },
      { copy: { title: "T" } },
    ];
    for (const [index, fields] of reasons.entries())
      withheld.push(await site.put({ path: `/p${index}`, copy: copy(), ...fields }));
    expect(await exported(site)).toEqual({ items: [], next: null });
    expect(await pathsIn(site, { paths: withheld.map(({ path }) => path) })).toEqual([]);
    for (const article of [...withheld, { id: "unknown" }]) {
      expect(await adopt(site, article)).toEqual({
        adopted: [],
        refused: [{ externalId: article.id, reason: expect.any(String) }],
      });
    }
  });

  test("articles are kept back one by one or all at once, and can be released", async () => {
    const site = await startSite();
    await site.publish();
    const mine = await site.put({ path: "/mine", keptBack: true, copy: copy() });
    expect((await site.edit({ keptBack: false }, "/mine")).version).toBe(mine.version);
    expect(await pathsIn(site)).toEqual(["/answers/sour", "/mine"]);
    await site.settings({ keepBack: true });
    expect(await pathsIn(site)).toEqual(["/answers/sour"]);
    expect((await adopt(site, mine, "a2")).adopted).toEqual([]);
  });

  test("writes during a scan skip and repeat nothing", async () => {
    const site = await startSite();
    const all = Array.from({ length: 25 }, (_, index) => `/p${index}`);
    for (const path of all) await site.put({ path, copy: copy() });
    const seen = [];
    let cursor = null;
    do {
      const { items, next } = await exported(site, { cursor });
      seen.push(...items.map(({ path }) => path));
      await site.edit({ status: "withdrawn" }, items[0].path);
      await site.edit({ copy: copy("Changed.") }, items[1].path);
      await adopt(site, site.stored("/p24"));
      cursor = next;
    } while (cursor);
    expect(seen).toEqual(all);
  });

  test("a page ends early rather than pass 20 MB", async () => {
    const site = await startSite();
    for (const path of ["/a", "/b", "/c"])
      await site.put({ path, copy: copy("", { notes: "x".repeat(8e6) }) });
    const { items, next } = await exported(site);
    expect(items).toHaveLength(2);
    expect(await pathsIn(site, { cursor: next })).toEqual(["/c"]);
  });

  test("a re-read follows a move, and finds what the sender withdrew but not what the owner did", async () => {
    const site = await startSite();
    const reread = { paths: ["/answers/sour"], limit: 1 };
    await site.publish();
    const { version } = await site.edit({ path: "/moved" });
    expect((await exported(site, reread)).items).toMatchObject([{ path: "/moved", owner: "a1", version }]);
    await site.unpublish();
    expect(await pathsIn(site)).toEqual([]);
    expect(await pathsIn(site, reread)).toEqual(["/moved"]);
    await site.edit({ status: "draft" });
    expect(await pathsIn(site, reread)).toEqual([]);
  });

  test("only an unknown `what` is a 400", async () => {
    const site = await startSite();
    const status = async (request) => (await site.command("site.export", { export: request })).status;
    expect(await exported(site, { what: "comments" })).toMatchObject({ error: "unsupported_export" });
    expect(await status({ what: "comments" })).toBe(400);
    for (const bad of [{ cursor: "x" }, { cursor: "topics:1" }, { limit: 0 }, { paths: "/a" }]) {
      expect(await status({ what: "articles", ...bad })).toBe(422);
    }
  });
});

describe("adoption", () => {
  async function withLocalArticle() {
    const site = await startSite();
    const sections = [
      { heading: "", bodyHtml: "<p>Mine.</p>" },
      { heading: "More", id: "more-here", bodyHtml: "" },
    ];
    const mine = await site.put({
      path: "/answers/sour",
      maintenance: { kind: "optimize" },
      copy: { title: "T", sections },
    });
    return { site, mine, theirs: (await exported(site)).items[0].copy };
  }

  test("it keeps the version, may be repeated under a new id, and lets deliveries update the article", async () => {
    const { site, mine } = await withLocalArticle();
    for (const id of ["lost", "lost", "a1"])
      expect(await adopt(site, mine, id)).toEqual({ adopted: [mine.id], refused: [] });
    expect(site.stored().version).toBe(mine.version);
    await site.update({
      basedOn: mine.version,
      copy: copy("", { sections: [{ heading: "More", bodyHtml: "New." }] }),
    });
    expect(site.stored()).toMatchObject({
      id: mine.id,
      maintenance: null,
      copy: { sections: [{ id: "more-here", bodyHtml: "New." }] },
    });
  });

  test("one id cannot adopt two articles", async () => {
    const { site, mine } = await withLocalArticle();
    await adopt(site, mine);
    expect((await adopt(site, await site.put({ path: "/other", copy: copy() }))).adopted).toEqual([]);
  });

  test("an edit since the export survives the exported text, and refuses a new one", async () => {
    const { site, mine, theirs } = await withLocalArticle();
    await site.edit({ copy: copy("Fixed.") });
    await adopt(site, mine);
    expect((await site.publish({ copy: theirs })).json.version).toBe(mine.version);
    expect((await site.update({ basedOn: mine.version, copy: copy("New.") })).json.error).toBe("conflict");
    expect((await site.get("/answers/sour")).text).toContain("Fixed.");
  });

  test("an update based on a local article's version binds the two", async () => {
    const { site, mine } = await withLocalArticle();
    expect((await site.update({ basedOn: "another" })).json.error).toBe("path_taken");
    expect((await site.update({ basedOn: mine.version })).status).toBe(200);
    expect(site.stored()).toMatchObject({ id: mine.id, source: "autopseo" });
  });
});

test("a handover changes the ping, and releases the type's queued topics", async () => {
  const site = await startSite();
  await site.publish();
  await site.put({ path: "/guides/a", type: GUIDES, copy: copy() });
  const topics = [
    { keyword: "mine", status: "queued", type: "guides" },
    { keyword: "no", status: "rejected", type: "guides", reason: "Off topic" },
    { keyword: "theirs", status: "queued", type: "answers", volume: 90 },
  ];
  await site.db.write(() => topics.forEach((topic) => saveTopic(site.db, topic)));
  await sleep(3);
  const since = new Date().toISOString();
  const ping = async () => (await site.command("ping")).json.autopseo;
  const handOver = async (writer) =>
    (await site.command("site.handover", { handover: { types: ["guides"], writer } })).json;

  expect(await ping()).toMatchObject({ types: ["guides"], writer: "site" });
  const first = await exported(site, { what: "topics", limit: 1 });
  expect(first.items).toMatchObject([topics[1]]);
  expect(await exported(site, { what: "topics", cursor: first.next })).toMatchObject({
    items: [topics[2]],
    next: null,
  });
  expect((await exported(site, { what: "topics", since })).items).toEqual([]);

  expect(await handOver("autopseo")).toEqual({ ok: true, writer: "autopseo" });
  expect(await ping()).toMatchObject({ types: ["guides"], writer: "autopseo" });
  expect((await exported(site, { what: "topics", since })).items).toMatchObject([topics[0]]);
  await handOver("site");
  expect((await ping()).writer).toBe("site");
});

test("the profile leaves out what is empty", async () => {
  const site = await startSite();
  expect(await exported(site, { what: "profile" })).toEqual({ profile: { languages: ["en"] } });
  await site.publish({ category: "Brewing", translations: { de: copy() } });
  await site.settings({ brandTerms: ["Slow Pour"] });
  expect((await exported(site, { what: "profile" })).profile).toEqual({
    types: [{ key: "answers", name: "Answers", path: "/answers" }],
    languages: ["en", "de"],
    categories: ["Brewing"],
    rules: { brandTerms: ["Slow Pour"] },
  });
});
