import { once } from "node:events";
import { connect } from "node:net";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { PageCache } from "../../src/site/serving/page-cache.ts";
import { SOON } from "../support/images.ts";
import { copy, request, startSite } from "../support/site.ts";

const everyField = (mark) => ({
  title: `Title${mark}`,
  metaDescription: `Description${mark}`,
  h1: `Headline${mark}`,
  directAnswer: `Answer${mark}`,
  keyTakeaways: [`Takeaway${mark}`],
  sections: [{ heading: `Heading${mark}`, bodyHtml: "<p>Body<script>alert(1)</script></p>" }],
  faq: [{ q: `Question${mark}`, a: `Reply${mark}` }],
  sources: [{ title: `Source${mark}`, url: "javascript:alert(1)" }],
});

test("each language shows every copy field, as text", async () => {
  const site = await startSite();
  await site.publish({ translations: { en_gb: everyField('<i>"') } });
  const { text } = await site.get("/en-GB/answers/sour");
  for (const field of "Title Description Headline Answer Takeaway Heading Question Reply Source".split(" ")) {
    expect(text).toContain(`${field}&lt;i&gt;&quot;`);
  }
  expect(text).toContain('<html lang="en-GB"');
  expect(text).toContain("<p>Body</p>");
  expect(text).toContain('<link rel="canonical" href="https://example.com/en-GB/answers/sour">');
  expect(text).not.toMatch(/<i>|alert/);
});

test.each(["цены", "हिन्दी", "ж".repeat(200), "100%-arabica"])(
  "the slug %s is served, and encoded once",
  async (slug) => {
    const site = await startSite();
    const path = `/answers/${encodeURIComponent(slug)}`;
    await site.publish();
    expect((await site.update({ path: `/answers/${slug}` })).json.url).toBe(`https://example.com${path}`);
    expect((await site.get(path.toLowerCase())).text).toContain(
      `rel="canonical" href="https://example.com${path}"`,
    );
    expect((await site.get("/answers/sour")).headers.location).toBe(`https://example.com${path}`);
  },
);

test("a path in decomposed or escaped form is the same path", async () => {
  const site = await startSite();
  await site.publish({ path: "/cafe%CC%81/" });
  expect((await site.get("/caf%C3%A9")).status).toBe(200);
});

test("a redirect takes one hop and keeps the query, with or without a final slash", async () => {
  const site = await startSite();
  await site.publish({ path: "/old/" });
  await site.update({ path: "/new" });
  await site.get("/new");
  for (const [asked, query] of [
    ["/old", ""],
    ["/old/", "?utm_source=x"],
    ["/new/", "?a=1"],
  ]) {
    const { status, headers } = await site.get(asked + query);
    expect(status).toBe(301);
    expect(headers.location).toBe(`https://example.com/new${query}`);
  }
});

test("odd addresses get a 404 page", async () => {
  const site = await startSite();
  for (const path of [
    "/nothing",
    "/%",
    "/%E0%A4",
    "/%00",
    "//",
    "/a/../..",
    "/?page=2",
    "/?page=x",
    "/__proto__",
  ]) {
    const { status, text } = await site.get(path);
    expect(status, path).toBe(404);
    expect(text, path).toContain("Page not found");
  }
});

test("under a base path every link has the prefix exactly once, whatever the Host", async () => {
  const site = await startSite({ siteUrl: "https://example.com/blog/" });
  await site.publish({ path: "/blog", type: null });
  await site.publish({ id: "a2", path: "/blog-ideas", type: null, copy: copy('<a href="/blog">x</a>') });
  for (const path of ["/blog", "/blog/blog", "/blog/blog-ideas"]) {
    const { status, text } = await site.get(path, { Host: "localhost" });
    expect(status).toBe(200);
    for (const [, link] of text.matchAll(/(?:href|src|action)="(?:https:\/\/example\.com)?(\/[^"#]*)/g)) {
      expect((await site.get(link)).status, link).toBe(200);
    }
    expect(text).not.toContain("localhost");
  }
  expect((await site.get("/blog/blog-ideas")).text).toContain('<a href="/blog/blog">x</a>');
  expect((await site.get("/blog-ideas")).status).toBe(404);
});

test("only live languages are offered", async () => {
  const site = await startSite();
  await site.publish({ langs: ["en", "de", "cs", "fr"], translations: { de: copy(), cs: copy() } });
  await site.get("/answers/sour");
  await site.update({ translations: { de: copy() } });
  const offered = (await site.get("/answers/sour")).text.matchAll(/hreflang="(\w\w)"/g);
  expect(new Set(Array.from(offered, ([, lang]) => lang))).toEqual(new Set(["en", "de"]));
});

test("a cached page has the headers and the bytes of an uncached one, in each encoding", async () => {
  const site = await startSite();
  await site.publish();
  const plain = (await site.get("/answers/sour")).text;
  for (const [encoding, decompress] of Object.entries({ br: brotliDecompressSync, gzip: gunzipSync })) {
    const first = await site.get("/answers/sour", { "Accept-Encoding": encoding });
    const second = await site.get("/answers/sour", { "Accept-Encoding": encoding });
    expect(first.headers["content-encoding"]).toBe(encoding);
    expect({ ...second.headers, date: "" }).toEqual({ ...first.headers, date: "" });
    expect(decompress(second.bytes).toString()).toBe(plain);
  }
  expect((await site.get("/answers/sour", { "Accept-Encoding": "br;q=0" })).text).toBe(plain);
});

test("HEAD has no body, and an ETag holds until the page changes", async () => {
  const site = await startSite();
  await site.publish();
  const { headers, text } = await request(site.origin, "/answers/sour", { method: "HEAD" });
  expect(text).toBe("");
  expect(Number(headers["content-length"])).toBeGreaterThan(0);
  expect((await site.get("/answers/sour", { "If-None-Match": headers.etag })).status).toBe(304);
  await site.edit({ copy: copy("Fixed.") });
  expect((await site.get("/answers/sour", { "If-None-Match": headers.etag })).status).toBe(200);
});

test("a write costs the cache only the pages that it affects, and tracking parameters share an entry", async () => {
  const site = await startSite();
  await site.put({ path: "/about", standalone: true, copy: copy("Cached.") });
  await site.publish();
  await Promise.all([site.get("/about"), site.get("/")]);
  // Changed behind Postern's back, so that only a cached page can still show the old text.
  site.db.sqlite.exec(
    "drop trigger revisionsAreNeverChanged; update revisions set state = replace(state, 'Cached', 'Fresh')",
  );
  await site.publish({ id: "a2", path: "/answers/bitter" });
  expect((await site.get("/")).text).toContain("/answers/bitter");
  expect((await site.get("/about?utm_source=x&page=7&p=1")).text).toContain("Cached.");
});

test("the cache keeps to its size in bytes", () => {
  const cache = new PageCache(100_000);
  const keys = Array.from({ length: 50 }, (_, index) => `/${index}`);
  for (const key of keys) cache.set(key, "br", { body: Buffer.alloc(9000) }, new Set());
  expect(keys.filter((key) => cache.get(key, "br"))).toEqual(keys.slice(40));
});

test("a very long article, which another thread builds, is the same page and is never stale", async () => {
  const site = await startSite();
  await site.publish();
  const headers = Object.keys((await site.get("/answers/sour")).headers);
  for (const word of ["first", "second", "third"]) {
    const during = site.get("/answers/sour");
    await site.update({ copy: copy(`${word} `.repeat(200_000)) });
    await during;
    const [page, markdown] = await Promise.all([site.get("/answers/sour"), site.get("/answers/sour.md")]);
    expect(page.text).toContain(word);
    expect(markdown.text).toContain(word);
    expect(Object.keys(page.headers)).toEqual(headers);
  }
});

test("a crowd of uncached requests takes turns with a cached page, and past 2,000 is told to come back", async () => {
  const site = await startSite();
  await site.get("/");
  const crowd = connect(Number(new URL(site.origin).port), "127.0.0.1");
  let answers = "";
  crowd.on("data", (chunk) => (answers += chunk));
  const count = (status) => answers.split(`HTTP/1.1 ${status}`).length - 1;
  crowd.write("HEAD /x HTTP/1.1\r\nHost:a\r\n\r\n".repeat(2001));
  await once(crowd, "data");
  expect((await site.get("/")).status).toBe(200);
  expect(count(404)).toBeLessThan(100);
  await expect.poll(() => [count(404), count(503)], SOON).toEqual([2000, 1]);
});
