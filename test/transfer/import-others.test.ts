import { expect, test } from "vitest";
import { SiteUrl } from "../../src/content/values/site-url.ts";
import { parseWrittenDate } from "../../src/content/values/parse-date.ts";
import { bodyOf, fileWith, folderWith, importInto, OLD } from "../support/exports.ts";
import { png, sha256 } from "../support/images.ts";
import { startSite } from "../support/site.ts";

const post = (slug, fields = {}) => ({
  id: slug,
  slug,
  title: slug,
  html: "<p>x</p>",
  status: "published",
  visibility: "public",
  published_at: "2021-03-16 23:30:00",
  ...fields,
});
const GHOST = {
  data: {
    posts: [
      post("open", {
        html: '<a href="__GHOST_URL__/about/">a</a><img src="__GHOST_URL__/content/images/a.png">',
      }),
      post("about", { type: "page" }),
      post("paid", { visibility: "paid" }),
      post("later", { status: "scheduled", published_at: "2099-01-01T00:00:00.000Z" }),
      post("mail", { status: "sent" }),
    ],
    posts_meta: [{ post_id: "open", meta_title: "For search" }],
    tags: [
      { id: 1, name: "Beans", slug: "beans-2" },
      { id: 2, name: "#internal", slug: "hash" },
    ],
    posts_tags: [1, 2].map((tag_id) => ({ post_id: "open", tag_id })),
    users: [{ id: 1, name: "The Editor", password: "$2a$hash" }],
    posts_authors: [{ post_id: "open", author_id: 1 }],
    settings: [{ key: "timezone", value: "Europe/Prague" }],
  },
};

test.each([GHOST, { db: [GHOST] }])("Ghost's posts keep their day, tags and privacy (%#)", async (json) => {
  const site = await startSite();
  await importInto(site, fileWith(JSON.stringify(json)), { oldSite: new SiteUrl(OLD) });
  expect(site.stored("/open")).toMatchObject({
    datePublished: "2021-03-17T00:30:00+01:00",
    tags: ["Beans"],
    author: "The Editor",
    copy: { title: "For search" },
  });
  expect(bodyOf(site, "/open")).toBe(`<a href="/about">a</a><img src="${OLD}/content/images/a.png">`);
  expect(["/about", "/paid", "/later", "/mail"].map((path) => site.stored(path).status)).toEqual([
    "live",
    "draft",
    "scheduled",
    "draft",
  ]);
  expect((await site.get("/tag/beans-2/")).headers.location).toBe("https://example.com/tag/beans");
});

test("Ghost's addresses follow a routes.yaml beside the export, and the report names the pattern", async () => {
  const site = await startSite();
  const json = JSON.stringify({
    data: { ...GHOST.data, posts: [...GHOST.data.posts, post("plain"), post("star", { featured: 1 })] },
  });
  const notesOf = ({ items }) => items.find(({ name }) => name === "open").notes;
  expect(notesOf(await importInto(site, fileWith(json)))).toEqual([
    expect.stringContaining("assumed to follow /{slug}/"),
  ]);
  const routes = (filter) => `routes:
  /team/: { data: page.about, template: team }
collections:
  /blog/: { permalink: "/blog/{year}/{day}/{primary_tag}/{slug}/", filter: "${filter}" }
  /: { permalink: "/{primary_tag}/{slug}/", filter: "featured:false" }
taxonomies: { tag: "/topic/{slug}/" }`;
  const beside = (filter) =>
    importInto(site, `${folderWith({ "ghost.json": json, "routes.yaml": routes(filter) })}/ghost.json`);
  expect(notesOf(await beside("tag:[hash, tea]+primary_tag:-tea,author:nobody"))).toEqual([
    expect.stringContaining("/blog/{year}"),
  ]);
  const paths = [
    "/blog/2021/17/beans-2/open",
    "/all/plain",
    "/team",
    "/about",
    "/topic/beans-2",
    "/blog/rss",
    "/star",
  ];
  expect(await Promise.all(paths.map(async (path) => (await site.get(path)).status))).toEqual([
    200, 200, 200, 301, 301, 301, 404,
  ]);
  await expect(beside("published_at:>2020")).rejects.toThrow(/routes\.yaml: the filter/);
});

test("Ghost's flags may be text, and an unknown status is reported", async () => {
  const site = await startSite();
  const data = {
    posts: [post("a", { page: "0" }), post("b", { status: "Published." })],
    posts_meta: [{ post_id: "a", email_only: "0" }],
  };
  const { items } = await importInto(site, fileWith(JSON.stringify({ data })));
  expect(site.stored("/a")).toMatchObject({ status: "live", standalone: false });
  expect(items[1].keptFromReaders).toContain("kept as a draft, because it is published.");
});

test("a cut-off Ghost export says where, and quotes nothing", async () => {
  const site = await startSite();
  await expect(importInto(site, fileWith(JSON.stringify(GHOST, null, 1).slice(0, -99)))).rejects.toThrow(
    /cut off at line \d+, character \d+\.$/,
  );
});

test("a Jekyll site keeps its addresses, and its tags are carried out or reported", async () => {
  const site = await startSite();
  const body =
    '[b]({% post_url 2020-01-02-b %}) [c]({{ "/c" | relative_url }})\n\n{% highlight js %}\na < b\n{% endhighlight %}\n\n{% raw %}{{ kept }}{% endraw %} {% include x.html %}';
  const report = await importInto(
    site,
    folderWith({
      "_config.yml": "title: Old\npermalink: /:year/:title/",
      "_posts/2020-01-01-a.md": `\ufeff---\r\nTitle: 1.10\r\ndate: 2020-01-01 23:00:00 -0700\r\ntags: one two\r\nredirect_from: /former/\r\n---\r\n${body}`,
      "_posts/2020-01-02-b.MARKDOWN": "---\ntitle: B\npublished: No\n---\n",
      "_drafts/c.md": "---\ntitle: C\n---\n",
      "README.md": "# No front matter",
    }),
  );
  expect(report).toMatchObject({ total: 4, imported: 3, skipped: 1 });
  expect(site.stored("/2020/a")).toMatchObject({
    datePublished: "2020-01-01T23:00:00-07:00",
    tags: ["one", "two"],
    copy: { h1: "1.10" },
  });
  expect(bodyOf(site, "/2020/a")).toMatch(
    /href="\/2020\/b".*href="\/c"[^]*language-js">a &lt; b[^]*\{\{ kept \}\}/,
  );
  expect(report.items.flatMap(({ notes }) => notes ?? [])).toEqual([
    "the tag {% include x.html %} was left as text",
  ]);
  expect(site.stored("/2020/b").status).toBe("draft");
  expect(site.stored("/c").status).toBe("draft");
  expect((await site.get("/former")).status).toBe(301);
});

test("a Hugo site keeps its sections, bundles, translations and aliases", async () => {
  const site = await startSite();
  const image = await png();
  await importInto(
    site,
    folderWith({
      "content/posts/Káva/index.md":
        '+++\ntitle = "Káva"\ndate = 2020-01-01T23:00:00-07:00\naliases = ["former"]\n+++\n## Part {#p}\n\n![Cup](cup.png)\n\n{{< youtube abc >}}\n\n`{{< ref x >}}` {{</* note */>}}',
      "content/posts/Káva/index.de.md": '+++\ntitle = "Kaffee"\n+++\n',
      "content/posts/Káva/cup.png": image,
      "content/posts/soon.md": "---\ntitle: Soon\ndate: 2099-01-01\n---\n",
      "content/posts/wip.md": '+++\ntitle = "Wip"\nDraft = true\n+++\n',
    }),
  );
  expect(site.stored("/posts/káva")).toMatchObject({
    datePublished: "2020-01-01T23:00:00-07:00",
    translations: { de: { h1: "Kaffee" } },
    copy: { sections: [{ id: "p" }] },
  });
  expect(bodyOf(site, "/posts/káva")).toMatch(
    new RegExp(`${sha256(image)}[^]*embed/abc[^]*<code>{{&lt; ref x &gt;}}</code> {{&lt; note &gt;}}`),
  );
  expect((await site.get("/posts/former/")).status).toBe(301);
  expect(site.stored("/posts/soon").status).toBe("scheduled");
  expect(site.stored("/posts/wip").status).toBe("draft");
});

test.each([
  ["---\ntitle: [a\n---\n", /b\.md: .*line \d/],
  ["---\ntitle: a\n", /b\.md: .*not closed/],
  ["---\ndraft: maybe\n---\n", /b\.md: draft/],
  ["---\ndate: 01/02/2024\n---\n", /b\.md: .*day or the month first/],
])("one bad file, %j, stops the whole folder", async (content, message) => {
  const site = await startSite();
  await expect(
    importInto(site, folderWith({ "a.md": "---\ntitle: A\n---\n", "b.md": content })),
  ).rejects.toThrow(message);
  expect(site.rows("articles")).toEqual([]);
});

test.each([
  ["2024/3/15", "2024-03-15"],
  ["15. 3. 2024", "2024-03-15"],
  ["3/15/2024", "2024-03-15"],
  ["15/03/2024", "2024-03-15"],
  ["March 15th, 2024", "2024-03-15"],
  ["Fri, 15 Mar 2024 08:05:00 GMT", "2024-03-15T08:05:00Z"],
  ["2024-07-15 12:05 AM", "2024-07-15T00:05:00+02:00"],
  ["2024-03-15T08:05:00.123+0530", "2024-03-15T08:05:00.123+05:30"],
])("%s is %s", (written, date) => {
  expect(parseWrittenDate(written, "Europe/Prague")).toBe(date);
});

test.each(["2024-02-30", "15 Foo 2024", "2024-03-15 25:00", "2024-03-15 08:00 PST", "15.3.24"])(
  "%s is refused",
  (written) => {
    expect(() => parseWrittenDate(written, "UTC")).toThrow(written);
  },
);
