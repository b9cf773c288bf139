import { expect, test } from "vitest";
import { SOON } from "../support/images.ts";
import { ALL_OPEN, sendAs } from "../support/platforms.ts";
import { copy, listen, startSite } from "../support/site.ts";

const start = (env = {}) => startSite({ env: { ...ALL_OPEN, ...env } });
const post = (fields = {}) => ({ id: 1, title: "A", html: "<p>Text.</p>", ...fields });
const lastReason = (site) => site.rows("deliveryLog").at(-1)?.reason;
const IMAGE = "https://images.example/a.png";

test.each([
  [{}, null],
  [{ url: null }, null],
  [{ url: IMAGE, sha256: "abc" }, { url: IMAGE }],
])("an article with the cover %j is kept, and both logs say what was dropped", async (cover, kept) => {
  const site = await start();
  await site.publish({ cover });
  expect(site.stored().cover).toEqual(kept);
  expect(lastReason(site)).toMatch(/^article\.cover.* was left out/);
  expect(site.logged.at(-1).dropped[0]).toContain("article.cover");
});

test("one bad item costs a list only that item", async () => {
  const site = await start();
  await sendAs(site, "generic", post({ tags: ["a", null, { name: "b" }, true, 3] }));
  expect(site.stored("/blog/a").tags).toEqual(["a", "b", "3"]);
});

test("a section that cannot be read refuses the article, rather than leave a hole in it", async () => {
  const site = await start();
  expect((await site.publish({ copy: copy("", { sections: [{ bodyHtml: true }] }) })).status).toBe(422);
});

test("plainly meant values are read, and nothing is reported", async () => {
  const site = await start();
  await sendAs(site, "generic", post({ tags: "a, b", status: "Published", cover: { url: IMAGE } }));
  expect(site.stored("/blog/a")).toMatchObject({ tags: ["a", "b"], status: "live", cover: { url: IMAGE } });
  await sendAs(site, "babylovegrowth", { id: 1, title: "B", content_html: "x", keywords: ["c", "d"] });
  expect(site.stored("/blog/b").keyword).toBe("c");
  expect(site.rows("deliveryLog").map(({ reason }) => reason)).toEqual([null, null]);
});

test.each([
  ["generic", post({ status: "on hold" })],
  ["generic", post({ status: false })],
  ["generic", post({ status: "scheduled" })],
  ["generic", post({ date: "next Friday" })],
  ["getautoseo", post({ content_html: "x", status: "in review" })],
  ["rankyak", { article: post({ publish_at: "03/04/2099" }) }],
  ["rankyak", { article: post({ archived_at: true }) }],
  ["blogseo", { article: post({ content: "x", published_at: {} }) }],
])("%s's %j may have been meant to stay hidden, so it is a draft", async (name, body) => {
  const site = await start();
  await sendAs(site, name, body);
  expect(site.stored("/blog/a").status).toBe("draft");
});

test("a date that cannot be read takes no live article down", async () => {
  const site = await start();
  await sendAs(site, "generic", post());
  await sendAs(site, "generic", post({ date: "soon" }));
  expect(site.stored("/blog/a").status).toBe("live");
});

test.each(["draft", "archived"])(
  "a translation that comes again as %s leaves the site alone",
  async (status) => {
    const site = await start();
    const german = { id: 2, sourceArticleId: 1, languageCode: "de", title: "B", content_html: "y" };
    await sendAs(site, "getautoseo", post({ content_html: "x" }));
    await sendAs(site, "getautoseo", german);
    expect((await site.get("/de/blog/a")).status).toBe(200);
    await sendAs(site, "getautoseo", { ...german, status });
    expect((await site.get("/de/blog/a")).status).not.toBe(200);
    expect((await site.get("/blog/a")).status).toBe(200);
  },
);

test("an older BlogSEO delivery does not overwrite a newer one", async () => {
  const site = await start();
  await sendAs(site, "blogseo", { timestamp: "2026-05-02T00:00:00Z", article: post({ content: "Newer." }) });
  await sendAs(site, "blogseo", { timestamp: "2026-05-01T00:00:00Z", article: post({ content: "Older." }) });
  expect((await site.get("/blog/a")).text).toContain("Newer.");
});

test("a RankYak article that was published ahead of its plan is live", async () => {
  const site = await start();
  await sendAs(site, "rankyak", {
    article: post({ published_at: new Date(), publish_at: "2099-01-01", archived_at: false }),
  });
  expect((await site.get("/blog/a")).status).toBe(200);
});

test("a batch is stored in several commits, and names the article that lost a field", async () => {
  const site = await start();
  const articles = Array.from({ length: 45 }, (_, id) => ({
    id,
    title: `A${id}`,
    content_html: "x",
    tags: id === 44 || [],
  }));
  const answer = sendAs(site, "outrank", { event_type: "publish_articles", data: { articles } });
  const stored = () => site.rows("articles").length;
  while (stored() === 0) await new Promise(setImmediate);
  expect(stored()).toBeLessThan(45);
  expect((await answer).json.articles).toHaveLength(45);
  expect(site.rows("deliveryLog").filter(({ reason }) => reason)).toMatchObject([
    { senderId: "44", reason: "tags was left out (came as yes or no, but must be a list)." },
  ]);
});

test("an article that was stored with half a character renders", async () => {
  const site = await start();
  await site.publish({
    copy: copy("", { sections: ["HALF", "b", "c", "d"].map((id) => ({ id, heading: id, bodyHtml: "x" })) }),
  });
  const [{ state, ...first }] = site.rows("revisions");
  const second = { ...first, number: 2, version: "v2", state: state.replaceAll("HALF", String.raw`a\ud83d`) };
  await site.db.write(() => {
    site.db.run(site.db.insertInto("revisions").values(second));
    site.db.run(site.db.updateTable("articles").set({ revision: 2 }));
  });
  expect((await site.get("/answers/sour")).text).toContain('id="a\ufffd"');
});

test("a site that asks not to be indexed declares no IndexNow key", async () => {
  const site = await start();
  await site.settings({ noindex: true });
  expect((await site.command("ping")).json.autopseo).not.toHaveProperty("indexNow");
});

test.each(["3600", new Date(Date.now() + 3_600_000).toUTCString()])(
  "IndexNow's Retry-After is obeyed (%#)",
  async (wait) => {
    const { origin } = await listen((_, res) => res.writeHead(429, { "Retry-After": wait }).end());
    const site = await start({ POSTERN_FETCH: "any", POSTERN_INDEXNOW_URL: origin });
    await site.settings({ indexNow: true });
    await site.put({ path: "/a", copy: copy() });
    site.db.sqlite.exec("update jobs set dueAt = 0");
    await expect.poll(() => site.rows("jobs")[0].attempts, SOON).toBe(1);
    await site.put({ path: "/b", copy: copy() });
    expect(site.rows("jobs")[0].dueAt).toBeGreaterThan(Date.now() + 3_000_000);
  },
);
