import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { storeImage } from "../../src/media/store-image.ts";
import { crawl } from "../support/crawl.ts";
import { fileWith, folderWith, importInto, item, OLD, wxr } from "../support/exports.ts";
import { png, sha256 } from "../support/images.ts";
import { program } from "../support/program.ts";
import { copy, scratchFolder, startSite } from "../support/site.ts";

async function exported(format) {
  const site = await startSite();
  const [shown, secret] = [
    await storeImage(site.db, await png()),
    await storeImage(site.db, await png("red")),
  ];
  const sections = [
    {
      heading: "",
      bodyHtml:
        "<p>1. *Not* a list &lt;b&gt; {{ x }} www.example.org <a href='#t'>down</a></p><ul><li><strong>One</strong></li></ul>",
    },
    {
      heading: "C# <T> #",
      id: "t",
      bodyHtml:
        '<table><tr><td colspan="2">a\n\nb</td></tr></table><iframe src="https://www.youtube.com/embed/x"></iframe><script>alert(1)</script>',
    },
    {
      heading: "Plain",
      bodyHtml: `<p>Some <em>words</em> and <img src="/_postern/media/${shown.hash}-900.webp" alt="Teal"></p><pre><code class="language-js">a\n\n  b\n</code></pre>`,
    },
  ];
  const text = copy("", {
    title: "null",
    h1: "Yes: no",
    directAnswer: "A\nB",
    keyTakeaways: ["true"],
    faq: [{ q: "Q", a: "A" }],
    sections,
  });
  await site.settings({ name: "Slow Pour", review: { autopseo: "off" } });
  await site.command("path.add", { path: { path: "/answers/hub", value: { name: "Hub" } } });
  await site.publish({ path: "/old", translations: { de: text } });
  await site.update({
    path: "/answers/hub/цены",
    category: "Káva",
    copy: text,
    translations: { de: text },
    cover: { url: "https://example.org/a.png", sha256: shown.hash },
  });
  for (let day = 10; day < 24; day++)
    await site.publish({ id: day, path: `/answers/${day}`, datePublished: `2026-01-${day}` });
  await site.unpublish({ id: 10 });
  await site.put({
    path: "/draft",
    status: "draft",
    copy: copy("Secret."),
    cover: { url: `/_postern/media/${secret.hash}-900.webp` },
  });

  const folder = join(scratchFolder(), "out");
  const run = () =>
    program({ POSTERN_DATA_DIR: site.dataDir, POSTERN_SITE_URL: "https://example.com" }).run([
      "export",
      folder,
      "--format",
      format,
    ]);
  const { stdout, stderr } = await run();
  expect(stderr).toBe("");
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return { site, folder, files, secret, run, stdout };
}

test("the Markdown export imports back into the same pages", async () => {
  const { site, folder, files, stdout } = await exported("markdown");
  expect(stdout).toContain("17 items, one for each language of 16 articles");
  expect(
    readFileSync(
      files.find((file) => /цены-\w+\.md$/.test(file)),
      "utf8",
    ),
  ).toContain("Some *words* and ![Teal](/images/");
  const fresh = await startSite();
  expect(await importInto(fresh, folder)).toMatchObject({ imported: 17, skipped: 0 });
  const alike = (html) => html.split(/>\s*</);
  // A feed names articles by id, and those are new.
  for (const [path, { text }] of [...(await crawl(site))].filter(([path]) => !path.endsWith("feed.xml"))) {
    expect(alike((await fresh.get(path)).text)).toEqual(alike(text));
  }
  for (const path of ["/old", "/de/old", "/draft"]) {
    const [before, after] = [await site.get(path), await fresh.get(path)];
    expect(after.status).toEqual(before.status);
    expect(after.headers.location).toEqual(before.headers.location);
  }
  expect((await fresh.get("/answers/10")).status).toBe(410);
  expect((await importInto(site, folder)).imported).toBe(0);
});

test("a round trip keeps every old address, and articles that share one", async () => {
  const site = await startSite();
  const image = await png();
  const attachment = item({ id: 9, post_type: "attachment", attachment_url: `${OLD}/uploads/cup.png` });
  await importInto(site, fileWith(wxr(item({ id: 1 }), attachment)), {
    uploads: folderWith({ "cup.png": image }),
  });
  await site.put({ path: "/twice", status: "withdrawn", copy: copy("Old.") });
  await site.put({ path: "/twice", status: "draft", copy: copy("New.") });
  await site.put({ path: "/twice", copy: copy("New.") });
  await site.put({ path: "/a:b", copy: copy(), translations: { de: copy() } });
  await site.edit({ translations: {} }, "/a:b");

  const folder = join(scratchFolder(), "out");
  await program({ POSTERN_DATA_DIR: site.dataDir }).run(["export", folder]);
  expect(readFileSync(join(folder, "static/_redirects"), "utf8")).toContain("/ p=1 /2020/post-1 301!\n");
  const fresh = await startSite();
  expect(await importInto(fresh, folder)).toMatchObject({ total: 5, imported: 5 });
  expect((await fresh.get("/twice")).text).toContain("New.");
  expect((await fresh.get("/uploads/cup-150x150.png")).headers.location).toContain(sha256(image));
  expect((await fresh.get("/de/a:b")).headers.location).toBe("https://example.com/a:b");
  expect((await fresh.get("/?p=1")).status).toBe(301);
});

test("the static export has every public page, no broken link and nothing private", async () => {
  const { folder, files, secret, run } = await exported("static");
  const pages = files.filter((file) => file.endsWith(".html"));
  expect(pages).toEqual(
    expect.arrayContaining(["page/2", "de/answers/hub/цены"].map((path) => join(folder, path, "index.html"))),
  );
  for (const page of pages) {
    for (const [, link] of readFileSync(page, "utf8").matchAll(
      /(?:href|src|action)="(?:https:\/\/example\.com)?(\/[^"#]*)/g,
    )) {
      expect(existsSync(join(folder, decodeURI(link))), link).toBe(true);
    }
  }
  expect(
    files.filter((file) => file.includes(secret.hash) || readFileSync(file).includes("Secret.")),
  ).toEqual([]);
  expect(readFileSync(join(folder, "_redirects"), "utf8")).toMatch(
    /^\/answers\/10 \/404.html 410\n[^]*^\/old \/answers\/hub\/%D1\S+ 301$/m,
  );
  expect((await run()).stderr).toContain("is not empty");
});

async function staticExportOf(site, siteUrl = "https://example.com") {
  const folder = join(scratchFolder(), "out");
  const settings = { POSTERN_DATA_DIR: site.dataDir, POSTERN_SITE_URL: siteUrl };
  const { stderr } = await program(settings).run(["export", folder, "--format", "static"]);
  return { stderr, read: (name) => readFileSync(join(folder, name), "utf8") };
}

test("each exported page names an address that a static host answers without a redirect", async () => {
  const site = await startSite();
  await site.publish();
  const { read } = await staticExportOf(site, "https://example.com/blog");
  const canonicalOf = (name) => /rel="canonical" href="([^"]+)/.exec(read(name))[1];
  expect(canonicalOf("answers/sour.html")).toBe("https://example.com/blog/answers/sour");
  expect(canonicalOf("answers.html")).toBe("https://example.com/blog/answers");
  expect(canonicalOf("index.html")).toBe("https://example.com/blog/");
  expect(read(".nojekyll")).toBe("");
});

test("no address or target writes a rule or a pattern of its own into _redirects", async () => {
  const site = await startSite();
  const targets = {
    "/lines": "/a?x 301\n/* https://other.test/:splat 302!\n#",
    "/spaces": "/a?x 200!",
    "/away": "https://other.test:8443/a b/:splat",
    "/*": "/a",
    "/:x": "/a",
  };
  for (const [path, redirectTo] of Object.entries(targets)) {
    await site.publish({ id: path, path });
    await site.unpublish({ id: path, redirectTo });
  }
  const { read, stderr } = await staticExportOf(site);
  expect(read("_redirects").trim().split("\n").toSorted()).toEqual([
    "/away https://other.test:8443/a%20b/%3Asplat 301",
    "/lines /404.html 410",
    "/spaces /a?x%20200! 301",
  ]);
  for (const path of ["/*", "/:x"]) expect(stderr).toContain(`${path} is left out`);
  await expect(site.edit({ redirectTo: "/a?x\n/b" }, "/away")).rejects.toThrow("A redirect leads to");
});

test("an article never replaces another file of the static export, and is reported", async () => {
  const site = await startSite();
  const paths = ["/index.html", "/index", "/404", "/404.html"];
  for (const path of [...paths, "/_redirects/a"]) await site.publish({ id: path, path });
  const { read, stderr } = await staticExportOf(site);
  expect(read("index.html")).toContain('rel="canonical" href="https://example.com/"');
  expect(read("404.html")).not.toContain("Grind finer.");
  for (const path of [...paths, "/_redirects/a"]) expect(stderr).toContain(`${path} cannot be the file`);
});

test("the Markdown export holds the published text, and says that a waiting one is left out", async () => {
  const site = await startSite();
  await site.publish({ copy: copy("Good.") });
  await site.update({ copy: copy("[Insert name]") });
  const folder = join(scratchFolder(), "out");
  const { stdout } = await program({ POSTERN_DATA_DIR: site.dataDir }).run(["export", folder]);
  expect(stdout).toContain("without 1 update not yet approved");
  const [file] = readdirSync(join(folder, "content"));
  expect(readFileSync(join(folder, "content", file), "utf8")).toContain("Good.");
});
