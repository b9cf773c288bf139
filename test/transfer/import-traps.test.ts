import { expect, test } from "vitest";
import { bodyOf, fileWith, folderWith, importInto, item, OLD, wxr } from "../support/exports.ts";
import { startSite } from "../support/site.ts";

const page = (matter = "", body = "Text.") => `---\ntitle: A Title\n${matter}\n---\n${body}`;

async function imported(path) {
  const site = await startSite();
  const { items, total } = await importInto(site, path);
  expect(items).toHaveLength(total);
  const live = items.filter(({ status }) => status === "live").map((one) => one.path);
  return {
    site,
    items,
    live: [...new Set(live)].toSorted(),
    notes: items.flatMap(({ notes }) => notes ?? []),
  };
}

test("what Hugo did not publish stays a draft", async () => {
  const { live } = await imported(
    folderWith({
      "hugo.toml": '[[cascade]]\ndraft = true\n[cascade._target]\npath = "/notes/**"',
      "content/notes/a.md": page(),
      "content/inner/_index.md": page("cascade:\n  draft: true"),
      "content/inner/deep/b.md": page(),
      "content/inner/shown.md": page("draft: false"),
      "content/c.md": page("headless: true"),
      "content/d.md": page("_build:\n  render: never"),
      "content/e.md": page("unpublishdate: 2020-01-01"),
      "content/f.md": page("published: 2099-01-01"),
      "content/bundle/index.md": page(),
      "content/bundle/part.md": page(),
    }),
  );
  expect(live).toEqual(["/bundle", "/inner/shown"]);
});

test("what Jekyll did not publish stays a draft, and every file is accounted for", async () => {
  const { site, live, items } = await imported(
    folderWith({
      "_config.yml": `exclude: [todo.md, "*.gemspec"]
collections: { guides: { output: true }, staff: }
defaults:
  - { scope: { path: _posts/wip }, values: { published: false } }
  - { scope: { path: "", type: posts }, values: { permalink: "/:categories/:short_year/:i_month/:title/" } }`,
      "_posts/2020-01-01-a.md": page("", "{% comment %}\nSecret.\n{% endcomment %}Shown."),
      "_posts/wip/2020-01-01-b.md": page(),
      "_posts/2020-01-01-c.html": page(),
      "news/_posts/2020-01-01-d.md": page(),
      "_guides/e.md": page(),
      "_staff/f.md": page(),
      "content/g.md": page("permalink: /g/"),
      "todo.md": page(),
    }),
  );
  expect(live).toEqual(["/20/1/a", "/g", "/guides/e.html", "/news/20/1/d"]);
  expect(bodyOf(site, "/20/1/a")).toBe("<p>Shown.</p>");
  expect(items).toContainEqual(
    expect.objectContaining({ name: "_posts/2020-01-01-c.html", outcome: "skipped" }),
  );
});

test("a Hugo post has the address that Hugo gave it", async () => {
  const { site, live, notes } = await imported(
    folderWith({
      "hugo.toml": '[permalinks.page]\nmy-posts = "/:year/:slug/"\nodd = "/:nonsense/:filename/"',
      "content/my-posts/a.md": page("date: 2020-01-01"),
      "content/odd/intro.md": page("", '[a]({{< ref "docs/intro.md#b" >}})'),
      "content/docs/intro.md": page(),
      "content/docs/intro.de.md": page("slug: anfang"),
      "content/docs/2020-01-01-dated.md": page(),
      "content/docs/vue.js.md": page(),
    }),
  );
  expect(live).toEqual(["/2020/a-title", "/docs/2020-01-01-dated", "/docs/intro", "/docs/vue.js", "/intro"]);
  expect((await site.get("/de/docs/anfang/")).headers.location).toBe("https://example.com/de/docs/intro");
  expect(bodyOf(site, "/intro")).toContain('href="/docs/intro#b"');
  expect(notes).toEqual([expect.stringContaining(":nonsense")]);
});

test("of two files with one address, neither replaces the other", async () => {
  const folder = folderWith({ "a.md": page("url: /x", "First."), "b.md": page("url: /x", "Second.") });
  const { site, items } = await imported(folder);
  expect(items.map(({ outcome }) => outcome)).toEqual(["imported", "skipped"]);
  await importInto(site, folder);
  expect(bodyOf(site, "/x")).toBe("<p>First.</p>");
});

test("an original joins the translation that was imported before it", async () => {
  const german = { "hugo.toml": "[languages.de]", "content/a.de.md": page() };
  const { site } = await imported(folderWith(german));
  await importInto(site, folderWith({ ...german, "content/a.md": page() }));
  expect(site.rows("articles")).toHaveLength(1);
  expect(Object.keys(site.stored("/a").translations)).toEqual(["de"]);
});

test("code in Markdown stays as written, and a missing image is reported for each post", async () => {
  const body =
    "```\n{:ok, 1}\n<!--more-->\n{% raw %}{{ a }}{% endraw %}\n```\n\n{% x %} ![](gone.png)\n\n```\nb\n```";
  const { site, notes } = await imported(
    folderWith({ "a.md": page("", body), "b.md": page("", "![](gone.png)") }),
  );
  expect(bodyOf(site, "/a")).toContain("{:ok, 1}\n&lt;!--more--&gt;\n{{ a }}\n");
  expect(notes).toEqual([
    "the tag {% x %} was left as text",
    ...Array(2).fill("the image gone.png was not found"),
  ]);
});

test.each([
  [{ html: '<!--kg-gated-block:begin nonMember:false memberSegment:"status:free"-->x' }, []],
  [{ html: "x<!--members-only-->y" }, []],
  [{ status: "scheduled", updated_at: "2020-01-01 00:00:00" }, []],
  [{}, [{ key: "is_private", value: "true" }]],
  [{}, [{ key: "is_private", value: true }]],
])("what Ghost did not show to visitors stays a draft (%#)", async (fields, settings) => {
  const posts = [{ id: 1, slug: "a", title: "A", html: "x", status: "published", ...fields }];
  const { items } = await imported(fileWith(JSON.stringify({ data: { posts, settings } })));
  expect(items).toMatchObject([{ status: "draft" }]);
});

test("a membership plugin's mark keeps a WordPress post a draft", async () => {
  const marks = [
    { _jetpack_newsletter_access: "everybody" },
    { _jetpack_newsletter_access: "paid_subscribers" },
    { _members_access_role: "editor" },
  ];
  const { live } = await imported(fileWith(wxr(...marks.map((meta, id) => item({ id, meta })))));
  expect(live).toEqual(["/2020/post-0"]);
});

test("a post wins over another's former slug, a former date redirects, and a repeated id replaces nothing", async () => {
  const meta = { _wp_old_slug: "post-2", _wp_old_date: "2019-05-06" };
  const { site, live } = await imported(
    fileWith(wxr(item({ id: 1, meta }), item({ id: 2 }), item({ id: 2, link: `${OLD}/other/` }))),
  );
  expect(live).toEqual(["/2020/post-1", "/2020/post-2", "/other"]);
  expect((await site.get("/2020/post-2")).status).toBe(200);
  expect((await site.get("/2019/post-1")).status).toBe(301);
});

test.each([
  ["Use [code] or [embed].", "<p>Use [code] or [embed].</p>"],
  ["[code]\nhttps://a.example/\n[/code]", "<pre><code>https://a.example/</code></pre>"],
  [`[code]${"<b>".repeat(9000)}[/code]`, `<pre><code>${"&lt;b&gt;".repeat(9000)}</code></pre>`],
  ['[row][caption]<img src="/a.png"> A[/caption][/row]', "<figcaption>A</figcaption>"],
  ["[youtube]https://youtu.be/abc[/youtube]", "/embed/abc"],
  ["<p>One<p>Two", "<p>One\n<p>Two"],
])("WordPress's text is neither lost nor mangled (%#)", async (content, html) => {
  const { site } = await imported(fileWith(wxr(item({ id: 1, content }))));
  expect(bodyOf(site, "/2020/post-1")).toContain(html);
});
