import { expect, test } from "vitest";
import { newState } from "../../src/content/articles/article.ts";
import { storeArticle } from "../../src/content/write/store.ts";
import { copySchema } from "../../src/content/articles/text.ts";
import { crawl, graphOf, sitemapPaths, textsOf } from "../support/crawl.ts";
import { copy, startSite } from "../support/site.ts";

const URL = "https://example.com/answers/sour";
const page = async (site, path = "/answers/sour") => (await site.get(path)).text;

test("the JSON-LD holds any title exactly, dates with a zone, and only crumbs that exist", async () => {
  const site = await startSite();
  const h1 = `</script><!-- "A" & 'B'`;
  await site.settings({ timeZone: "Pacific/Auckland", byline: "The editors" });
  await site.publish({
    path: "/answers/no-hub/sour",
    datePublished: "2026-03-01",
    copy: copy("", { h1, faq: [{ q: "Q?", a: "A." }] }),
  });
  const [article, faq, crumbs, ...rest] = graphOf(await page(site, "/answers/no-hub/sour"));
  expect(article).toMatchObject({
    headline: h1,
    datePublished: "2026-03-01T00:00:00+13:00",
    author: { name: "The editors" },
  });
  expect(faq.mainEntity).toMatchObject([{ name: "Q?", acceptedAnswer: { text: "A." } }]);
  expect(crumbs.itemListElement.map(({ name }) => name)).toEqual(["Home", "Answers", h1]);
  expect(rest.map((node) => node["@type"])).toEqual(["WebSite", "Organization"]);
});

test("a hub names its entity", async () => {
  const site = await startSite();
  await site.command("path.add", {
    path: { path: "/kenya", value: { name: "Kenya", sameAs: ["https://example.org/k"] } },
  });
  expect(graphOf(await page(site, "/kenya"))[0].about).toMatchObject({
    name: "Kenya",
    sameAs: ["https://example.org/k"],
  });
});

test.each([
  [
    '{"@type":"Article","headline":"Theirs","genre":"Theirs</script>","url":"https://other.example/"}',
    "Theirs</script>",
  ],
  ['[{"@type":"Thing"},{"@type":["NewsArticle"],"genre":"Theirs"}]', "Theirs"],
  ['{"@type":"Article",...}', undefined],
])(
  "aio-tracking's markup %s adds the genre %s, under our headline and address",
  async (schemaMarkup, genre) => {
    const site = await startSite({ env: { AIO_API_KEY: "key" } });
    const data = { title: "Ours", slug: "a", htmlContent: "", schemaMarkup };
    await site.post(
      JSON.stringify({ event: "article.published", timestamp: "2026-01-01T00:00:00Z", data }),
      { Authorization: "Bearer key" },
      "aio-tracking",
    );
    const articles = graphOf(await page(site, "/blog/a")).filter((node) => node.headline);
    expect(articles).toMatchObject([{ headline: "Ours", url: "https://example.com/blog/a" }]);
    expect(articles[0].genre).toBe(genre);
  },
);

test("each language names itself, the others and a default, and has a feed of its own", async () => {
  const site = await startSite();
  await site.publish({ langs: ["en", "de", "fr"], translations: { de: copy("", { h1: "Sauer" }) } });
  await site.publish({ id: "a2", path: "/answers/bitter" });
  const alternates = (await page(site, "/de/answers/sour")).matchAll(
    /<link rel="alternate" hreflang="(.*?)" href="(.*?)"/g,
  );
  expect(Object.fromEntries(Array.from(alternates, (match) => match.slice(1)))).toEqual({
    en: URL,
    de: "https://example.com/de/answers/sour",
    "x-default": URL,
  });
  expect(textsOf(await page(site, "/de/feed.xml"), "title")).toEqual(["Postern", "Sauer"]);
  expect(textsOf(await page(site, "/feed.xml"), "item")).toHaveLength(2);
  expect((await site.get("/fr/feed.xml")).status).toBe(404);
});

test("the feed and the sitemap are well-formed whatever an article holds", async () => {
  const site = await startSite();
  expect(await sitemapPaths(site)).toEqual(["/"]);
  const body = 'a\u0008\uffff&nbsp;]]> b ]]> <a href="/x">c</a><script>alert(1)</script>';
  await site.publish({ path: "/a&b'c", copy: copy(body, { h1: "x\u000b < y", metaDescription: "<b>" }) });
  const feed = await page(site, "/feed.xml");
  expect(textsOf(feed, "title")[1]).toBe("x < y");
  expect(textsOf(feed, "description")[1]).toBe("&lt;b&gt;");
  expect(textsOf(feed, "content:encoded")[0]).toContain('<a href="https://example.com/x">c</a></p>');
  expect(await sitemapPaths(site)).toContain("/a&b'c");
});

test("under a base path, links reach every article, and the sitemap lists each canonical page once", async () => {
  const site = await startSite({ siteUrl: "https://example.com/blog" });
  for (let number = 0; number < 30; number++) {
    const translations = number % 2 ? { de: copy() } : {};
    await site.publish({
      id: number,
      path: `/answers/hub/${number}`,
      category: `Káva ${number % 2}`,
      translations,
    });
  }
  for (const path of ["/answers/hub", "/answers/empty"])
    await site.command("path.add", { path: { path, value: { name: "Hub" } } });
  await site.put({ path: "/de/answers", lang: "cs", tags: ["Mine"], copy: copy("In place of a list.") });
  await site.unpublish({ id: 3 });

  const answers = await crawl(site, "/blog");
  expect([...answers].filter(([, { status }]) => status !== 200)).toEqual([]);
  const indexable = [...answers].filter(
    ([path, { text }]) =>
      text.includes(`canonical" href="https://example.com${path}"`) && !/noindex/.test(text),
  );
  // The only tag has one article, too few for the sitemap.
  const firstPages = indexable.map(([path]) => path).filter((path) => !/\?page=|\/tag\//.test(path));
  expect((await sitemapPaths(site, "/blog/sitemap.xml")).toSorted()).toEqual(firstPages.toSorted());
  expect(firstPages.filter((path) => /hub\/\d/.test(path))).toHaveLength(29 + 14);
  expect(answers.get("/blog/de/answers").text).toContain("In place of a list.");
  expect((await site.get("/blog/robots.txt")).status).toBe(404);
});

test("each page of a list has one address, and there is none past the end", async () => {
  const site = await startSite();
  for (let day = 1; day <= 25; day++)
    await site.publish({
      id: day,
      path: `/answers/${day}`,
      datePublished: `2026-01-${String(day).padStart(2, "0")}`,
    });
  const listed = async (query) =>
    Array.from((await page(site, `/answers${query}`)).matchAll(/href="\/answers\/(\d+)/g), ([, day]) =>
      Number(day),
    );
  expect([...(await listed("")), ...(await listed("?page=2")), ...(await listed("?page=3"))]).toEqual(
    Array.from({ length: 25 }, (_, index) => 25 - index),
  );
  expect(await page(site, "/answers?page=2&utm_source=x")).toContain(
    'canonical" href="https://example.com/answers?page=2"',
  );
  for (const path of ["/answers?page=1", "/answers/", "/en/answers"])
    expect((await site.get(path)).headers.location).toBe("https://example.com/answers");
  for (const number of ["4", "0", "02"]) expect((await site.get(`/answers?page=${number}`)).status).toBe(404);
});

test("over 50,000 addresses are split into parts", async () => {
  const site = await startSite();
  const short = copySchema.parse({ title: "T" });
  const translations = Object.fromEntries(
    Array.from({ length: 99 }, (_, index) => [`de-${100 + index}`, short]),
  );
  await site.db.write(() => {
    for (let number = 0; number <= 500; number++) {
      storeArticle(site.db, undefined, {
        state: newState({ path: `/p${number}`, lang: "en", copy: short, translations, standalone: true }),
        writer: { kind: "user", name: "test" },
      });
    }
  });
  const paths = await sitemapPaths(site);
  expect(paths).toHaveLength(50_101);
  expect(new Set(paths).size).toBe(50_101);
  expect((await site.get("/sitemap-pages-51.xml")).status).toBe(200);
  expect((await site.get("/sitemap-pages-52.xml")).status).toBe(404);
});

test("lastmod moves only with the text", async () => {
  const site = await startSite();
  const lastmod = async () => textsOf(await page(site, "/sitemap-pages-1.xml"), "lastmod");
  await site.publish();
  await site.update({ category: "Brewing", dateModified: "2026-11-01" });
  expect(await lastmod()).toEqual(["2026-10-12"]);
  await site.update({ copy: copy("New."), dateModified: "2026-11-02" });
  expect(await lastmod()).toEqual(["2026-11-02"]);
});

test("agents get Markdown at <page>.md, in which text stays text", async () => {
  const site = await startSite();
  const body =
    '<strong>Bold</strong> &lt;script&gt;<script>alert(1)</script></p><table><tr><td colspan="2">x</td></tr></table><p>';
  await site.publish({ path: "/old" });
  await site.update({ copy: copy(body, { h1: "A [b](c) <i>" }) });
  const { headers, text } = await site.get("/answers/sour.md");
  expect(headers["content-type"]).toBe("text/markdown; charset=utf-8");
  for (const part of ["# A \\[b\\](c) \\<i>", "## The cause", "**Bold** \\<script>\n", '<td colspan="2">'])
    expect(text).toContain(part);
  expect(await page(site, "/llms.txt")).toContain(`(${URL}.md)`);
  expect((await site.get("/old.md")).headers.location).toBe(`${URL}.md`);
  expect((await site.get("/answers/sour", { Accept: "text/markdown" })).text).toContain(
    `type="text/markdown" href="${URL}.md"`,
  );
});

test("one switch keeps a staging site out of the index", async () => {
  const site = await startSite();
  await site.publish();
  expect(await page(site, "/robots.txt")).toContain("Sitemap: https://example.com/sitemap.xml");
  expect(await page(site)).not.toContain("noindex");
  await site.settings({ noindex: true });
  expect(await page(site)).toContain('<meta name="robots" content="noindex">');
  expect((await site.get("/answers/sour.md")).headers["x-robots-tag"]).toBe("noindex");
  expect(await page(site, "/robots.txt")).not.toContain("Sitemap");
});
