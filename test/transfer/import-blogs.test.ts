import { expect, test } from "vitest";
import { bodyOf, fileWith, folderWith, importInto, item, OLD, wxr } from "../support/exports.ts";
import { png, sha256 } from "../support/images.ts";
import { startSite } from "../support/site.ts";

const POST = "/2020/post-1";
const locationOf = async (site, path) =>
  (await site.get(path)).headers.location?.replace("https://example.com", "");

async function imported(file, options = {}) {
  const site = await startSite();
  const { items } = await importInto(site, file, options);
  return { site, items };
}
const fromWordPress = (...items) => imported(fileWith(wxr(...items.map(item))));
function fromGhost(post, files = {}) {
  const posts = [
    { id: "1", title: "Tea", slug: "tea", status: "published", published_at: "2020-01-01", ...post },
  ];
  return imported(
    `${folderWith({ "ghost.json": JSON.stringify({ data: { posts } }), ...files })}/ghost.json`,
  );
}
const reuse = (id) => `<!-- wp:block {"ref":${id}} /-->`;
const lexical = (...children) => JSON.stringify({ root: { type: "root", children } });
const paragraph = { type: "paragraph", children: [{ type: "extended-text", text: "a < b", format: 1 }] };

test.each([
  [
    "code in a language's shortcode",
    "[csharp]new List<Tea>();[/csharp]",
    "<pre><code>new List&lt;Tea&gt;();</code></pre>",
  ],
  [
    "a page builder's text",
    "[vc_row][vc_column_text]One[/vc_column_text][vc_column_text]Two[/vc_column_text][/vc_row]",
    "<p>One</p>\n<p>Two</p>",
  ],
  [
    "a page builder's picture",
    '[et_pb_image src="https://a.example/a.png" alt="A"][/et_pb_image]',
    '<p><img src="https://a.example/a.png" alt="A"></p>',
  ],
  [
    "a cover's picture",
    '<div class="wp-block-cover" style="background-image:url(https://a.example/a.png)"></div>',
    '<div class="wp-block-cover"><img src="https://a.example/a.png" alt="">',
  ],
])("a WordPress post keeps %s", async (_, content, html) => {
  const { site } = await fromWordPress({ id: 1, content });
  expect(bodyOf(site, POST)).toContain(html);
});

test("a letter in brackets is no shortcode", async () => {
  const { items } = await fromWordPress({ id: 1, content: "Either [c] or [r]." });
  expect(items[0].notes).toBeUndefined();
});

test("footnotes come from the post's meta", async () => {
  const meta = { footnotes: '[{"id":"n1","content":"Costs $&amp; more."}]' };
  const { site } = await fromWordPress({ id: 1, content: "<!-- wp:footnotes /-->", meta });
  expect((await site.get(POST)).text).toContain('<li id="n1">Costs $&amp; more. <a href="#n1-link">');
});

test("a reusable block is copied into its post, once if it holds itself", async () => {
  const block = { id: 7, post_type: "wp_block", content: `<p>Shared</p>${reuse(7)}` };
  const { site } = await fromWordPress({ id: 1, content: reuse(7) }, block);
  expect(bodyOf(site, POST)).toBe("<p>Shared</p>");
});

test.each([{ id: 8 }, { status: "private" }, { content: "[members]Secret[/members]" }])(
  "a post is a draft if its only block is missing or not public (%j)",
  async (fields) => {
    const { site } = await fromWordPress(
      { id: 1, content: reuse(7) },
      { id: 7, post_type: "wp_block", ...fields },
    );
    expect(site.stored(POST).status).toBe("draft");
  },
);

test.each([
  [{ "_yoast_wpseo_meta-robots-noindex": 1 }, { noindex: true }],
  [{ "_yoast_wpseo_meta-robots-noindex": 2 }, { noindex: false }],
  [{ rank_math_robots: 'a:1:{i:0;s:7:"noindex";}' }, { noindex: true }],
  [{ _yoast_wpseo_canonical: "https://a.example/x" }, { canonical: "https://a.example/x" }],
  [{ _yoast_wpseo_canonical: `${OLD}${POST}/` }, { canonical: null }],
  [{ _yoast_wpseo_canonical: "nonsense" }, { canonical: null }],
  [{ rank_math_canonical_url: `${OLD}/other/` }, { canonical: "https://example.com/other" }],
  [{ rank_math_title: "%title% %sep% 5% off" }, { copy: { title: "Post 1 - 5% off" } }],
  [{ rank_math_description: "On tea" }, { copy: { metaDescription: "On tea" } }],
])("what a plugin told search engines comes along (%j)", async (meta, state) => {
  const { site } = await fromWordPress({ id: 1, meta });
  expect(site.stored(POST)).toMatchObject(state);
});

test("a link to a picture leads to our copy", async () => {
  const picture = await png();
  const file = fileWith(wxr(item({ id: 1, content: `<a href="${OLD}/uploads/map.png">Map</a>` })));
  const { site } = await imported(file, { uploads: folderWith({ "map.png": picture }) });
  const [, href] = /href="([^"]+)">Map/.exec((await site.get(POST)).text);
  expect((await locationOf(site, href)) ?? href).toContain(sha256(picture));
});

test("a blog in a folder keeps its plain addresses", async () => {
  const xml = wxr(item({ id: 42, link: `${OLD}/diary/?p=42` })).replace(`${OLD}<`, `${OLD}/diary<`);
  const { site } = await imported(fileWith(xml));
  expect(await locationOf(site, "/diary/?p=42")).toBe("/post-42");
});

test("old archives and later pages lead to the nearest list or post, and hide no article", async () => {
  const { site } = await fromWordPress(
    { id: 1, content: "A<!--nextpage-->B", terms: [["post_tag", "old-tea", "Tea"]] },
    { id: 2, link: `${OLD}/1984/` },
    { id: 3, link: `${OLD}/2001/`, status: "draft" },
  );
  for (const path of ["/author/ed/", "/2020/", "/2020/12/31", "/2020/12/page/3/", "/page/2/", "/blog/page2"])
    expect(await locationOf(site, path), path).toBe("/");
  expect(await locationOf(site, "/tag/old-tea/page/2/")).toBe("/tag/tea");
  expect(await locationOf(site, `${POST}/2/`)).toBe(POST);
  expect((await site.get("/1984")).status).toBe(200);
  for (const path of ["/2001", "/2020/12/missing", `${POST}/3`])
    expect((await site.get(path)).status, path).toBe(404);
});

test("a site that has imported nothing has no old archives", async () => {
  const site = await startSite();
  expect((await site.get("/author/ed")).status).toBe(404);
});

test("a Ghost post with only lexical keeps its text", async () => {
  const { site } = await fromGhost({ lexical: lexical(paragraph) });
  expect((await site.get("/tea")).text).toContain("<p><strong>a &lt; b</strong></p>");
});

test.each([{ lexical: lexical(paragraph, { type: "paywall" }) }, { lexical: "{" }, { mobiledoc: "{}" }])(
  "a Ghost post that cannot be read whole is a draft (%#)",
  async (post) => {
    const { site } = await fromGhost(post);
    expect(site.stored("/tea").status).toBe("draft");
  },
);

test("an email-only post is reported as that", async () => {
  const { items } = await fromGhost({ html: "<p>Hi</p>", status: "sent", visibility: "members" });
  expect(items[0].keptFromReaders).toEqual(["kept as a draft, because it was sent only by email"]);
});

test("Ghost's toggle opens without a script", async () => {
  const html = `<div class="kg-card kg-toggle-card"><div class="kg-toggle-heading"><h4 class="kg-toggle-heading-text">Why?</h4></div><p>So.</p></div>`;
  const { site } = await fromGhost({ html });
  expect((await site.get("/tea")).text).toContain(
    "<details><summary><span>Why?</span></summary><p>So.</p></details>",
  );
});

test("the plain rules of redirects.yaml are kept, and the others are reported", async () => {
  const rules =
    "301:\n  /a/: /tea/\n  ^\\/b\\.html\\/?$: https://a.example/\n  ^/c/(.*): /$1\n  /tea/: /a/\n302:\n";
  const { site, items } = await fromGhost({ html: "<p>Hi</p>" }, { "redirects.yaml": rules });
  expect(await locationOf(site, "/a/")).toBe("/tea");
  expect(await locationOf(site, "/b.html")).toBe("https://a.example/");
  expect((await site.get("/tea")).status).toBe(200);
  expect(items.filter(({ reason }) => reason).map(({ name }) => name)).toEqual([
    "the redirect from ^/c/(.*)",
  ]);
});

test("a link to a picture on another host leads to our copy, if there is one", async () => {
  const [picture, url] = [await png(), "https://old.files.wordpress.com/map.png"];
  const file = fileWith(wxr(item({ id: 1, content: `<a href="${url}"><img src="${url}"></a>` })));
  const { site } = await imported(file, { uploads: folderWith({ "map.png": picture }) });
  expect((await site.get(POST)).text).toContain(`<a href="/_postern/media/${sha256(picture)}`);
});
