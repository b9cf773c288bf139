import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SiteUrl } from "../../src/content/values/site-url.ts";
import { whyNowhere } from "../../src/site/link.ts";
import { Site } from "../../src/site/site.ts";
import { backUp } from "../../src/transfer/backup.ts";
import { exportStatic } from "../../src/transfer/export/static.ts";
import { restore } from "../../src/transfer/restore.ts";
import { bodyOf, fileWith, folderWith, importInto, item, OLD, wxr } from "../support/exports.ts";
import { scratchFolder, startSite } from "../support/site.ts";

const UP = "/wp-content/uploads";
const linking = (...names) => names.map((name) => `<a href="${OLD}${UP}/${name}">File</a>`).join(" ");
const secret = () => join(folderWith({ "secret.pdf": "secret" }), "secret.pdf");

async function siteWith(files, options = {}) {
  const site = await startSite(options);
  cpSync(folderWith(files), join(site.dataDir, "public"), { recursive: true });
  symlinkSync(secret(), join(site.dataDir, "public/link.pdf"));
  return site;
}

test("a public post's file keeps its address, and the post links to the copy", async () => {
  const site = await startSite();
  const file = fileWith(wxr(item({ id: 1, content: linking("2020/my%20plan.pdf#page=2") })));
  const uploads = folderWith({ "2020/my plan.pdf": "plan" });
  expect((await importInto(site, file, { uploads, dryRun: true })).files).toBe(1);
  expect(existsSync(join(site.dataDir, "public"))).toBe(false);
  await importInto(site, file, { uploads });
  expect(bodyOf(site, "/2020/post-1")).toContain(`href="${UP}/2020/my%20plan.pdf#page=2"`);
  expect((await site.get(`${UP}/2020/my%20plan.pdf`)).text).toBe("plan");
  expect((await importInto(site, file, { uploads })).files).toBe(0);
});

test("nothing is copied for a hidden post, of a type that runs, or from outside the folder", async () => {
  const site = await startSite();
  const folder = folderWith({
    "out.pdf": "x",
    "up/a.html": "x",
    "up/a.svg": "x",
    "up/d.pdf": "x",
    "up/.h.pdf": "x",
  });
  symlinkSync("d.pdf", join(folder, "up/link.pdf"));
  const names = ["a.html", "a.svg", ".h.pdf", "link.pdf", "../out.pdf", "%2e%2e/out.pdf", "..%2fout.pdf"];
  const posts = [
    item({ id: 1, content: linking(...names) }),
    item({ id: 2, content: linking("d.pdf"), status: "draft" }),
    item({ id: 3, content: linking("d.pdf"), link: `${OLD}/2020/post-1/` }),
  ];
  const { items } = await importInto(site, fileWith(wxr(...posts)), { uploads: join(folder, "up") });
  expect(existsSync(join(site.dataDir, "public"))).toBe(false);
  expect(items.flatMap(({ notes }) => notes)).toContain(
    `the file ${UP}/d.pdf was not copied, because the post is not public`,
  );
});

test("a Markdown site's own files are copied from its bundles and its static folder", async () => {
  const site = await startSite();
  const files = {
    "content/beans/index.md":
      "---\nslug: runner\n---\n[a](plan.pdf) [b](/files/b.zip) <audio src=/c.mp3></audio>",
    "static/c.mp3": "song",
    "content/beans/plan.pdf": "plan",
    "static/files/b.zip": "zip",
  };
  await importInto(site, folderWith(files));
  expect((await site.get("/runner/plan.pdf")).text).toBe("plan");
  expect((await site.get("/files/b.zip")).text).toBe("zip");
  expect((await site.get("/c.mp3")).text).toBe("song");
});

test("a file is served in ranges, and cannot run", async () => {
  const site = await siteWith({ "a.pdf": "0123456789", "a.html": "<p>", "a.js": "1" });
  const part = await site.get("/a.pdf", { Range: "bytes=2-4" });
  expect(part.text).toBe("234");
  expect(part.headers["x-content-type-options"]).toBe("nosniff");
  expect(part.headers["content-security-policy"]).toMatch(/^script-src 'none'/);
  expect((await site.get("/a.html")).headers["content-security-policy"]).toMatch(/^sandbox allow-downloads;/);
  expect((await site.get("/a.js")).headers["content-type"]).toContain("text/plain");
});

test("dotfiles, folders, symbolic links and the rest of the data folder are not served", async () => {
  const site = await siteWith({ ".env": "x", ".git/config": "x", "a/b.txt": "x" });
  for (const path of ["/.env", "/%2eenv", "/.git/config", "/a", "/link.pdf", "/..%2fpostern.db", "/a%00"])
    expect((await site.get(path)).status, path).toBe(404);
});

test("an article and Postern's own paths win over a file", async () => {
  const site = await siteWith({ "answers/sour": "FILE", "robots.txt": "FILE", "_postern/a.txt": "FILE" });
  await site.publish();
  for (const path of ["/answers/sour", "/robots.txt", "/_postern/a.txt"])
    expect((await site.get(path)).text, path).not.toBe("FILE");
});

test("a link to a file is ours under a base path, and is not listed as broken", async () => {
  const site = await siteWith({ "a.pdf": "plan", "a.mp3": "" }, { siteUrl: "https://example.com/blog" });
  await importInto(
    site,
    folderWith({ "post.md": "---\ntitle: Post\n---\n[a](/a.pdf) <audio src=/a.mp3></audio>" }),
  );
  expect((await site.get("/blog/post")).text).toContain('href="/blog/a.pdf"');
  expect((await site.get("/blog/post")).text).toContain('src="/blog/a.mp3"');
  expect((await site.get("/blog/a.pdf")).text).toBe("plan");
  const { context } = new Site(site.db, new SiteUrl("https://example.com"));
  expect(whyNowhere(context, "/a.pdf")).toBeUndefined();
  expect(whyNowhere(context, "/b.pdf")).toBe("There is nothing at this address.");
});

test("the files are in a backup and in the static export", async () => {
  const site = await siteWith({ "docs/a.pdf": "plan", ".env": "x" });
  const [archive, restored, out] = [join(scratchFolder(), "a.tgz"), scratchFolder(), scratchFolder()];
  await backUp(site.db, archive);
  await restore(restored, archive, {});
  expect(readdirSync(join(restored, "public"), { recursive: true })).toEqual(["docs", "docs/a.pdf"]);
  exportStatic(site.db, new SiteUrl("https://example.com"), out);
  expect(readFileSync(join(out, "docs/a.pdf"), "utf8")).toBe("plan");
  expect(readdirSync(out).filter((name) => [".env", "link.pdf"].includes(name))).toEqual([]);
});
