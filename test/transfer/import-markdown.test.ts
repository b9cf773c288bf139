import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseWrittenDate } from "../../src/content/values/parse-date.ts";
import { bodyOf, folderWith, importInto } from "../support/exports.ts";
import { startSite } from "../support/site.ts";

const page = (matter = "", body = "Text.") => `---\ntitle: Leeks\n${matter}\n---\n${body}`;

async function imported(files) {
  const site = await startSite();
  const folder = folderWith(files);
  return { site, folder, report: await importInto(site, folder) };
}

test.each([
  ["content/posts/a.md", "", "../kale/#top", "/posts/a", "/posts/kale#top"],
  ["content/posts/a.md", "", "a.md", "/posts/a", "/posts/a"],
  ["content/posts/a.md", "", "mailto:a@example.com", "/posts/a", "mailto:a@example.com"],
  ["_posts/2024-01-02-a.md", "permalink: /x/a.html", "kale.html", "/x/a.html", "/x/kale.html"],
  ["_posts/2024-01-02-a.md", "permalink: /x/a/", "../kale/", "/x/a", "/x/kale"],
])("in %s (%s), a link to %s leads where it did", async (name, matter, href, path, target) => {
  const { site } = await imported({ [name]: page(matter, `[Kale](${href})`) });
  expect(bodyOf(site, path)).toContain(`href="${target}"`);
});

test("Hugo's languages may each have a file, and a post that came in without its language is not duplicated", async () => {
  const { site, folder } = await imported({
    "config/_default/hugo.toml": 'title = "Garden"',
    "content/english/a.md": page(),
    "content/german/a.md": page("", "Lauch."),
  });
  writeFileSync(join(folder, "config/_default/languages.en.toml"), 'contentDir = "content/english"');
  writeFileSync(join(folder, "config/_default/languages.de.toml"), 'contentDir = "content/german"');
  await importInto(site, folder);
  expect((await site.get("/de/a")).text).toContain("Lauch.");
  expect((await site.get("/english/a")).status).toBe(301);
  expect((await site.get("/german/a")).status).toBe(301);
});

test("folders that are named for languages hold translations, and other short names do not", async () => {
  const { site } = await imported({
    "en/a.md": page(),
    "de/a.md": page(),
    "ts/b.md": page(),
    "cs/b.md": page(),
  });
  expect(Object.keys(site.stored("/a").translations)).toEqual(["de"]);
  expect(site.stored("/cs/b").lang).toBe("en");
});

test("Kramdown's marks are not shown, except in code", async () => {
  const body = '* Contents\n{:toc}\n\n[A](/a){:target="_blank"} *b*{: .red } `{: .code}`\n{: .notice} \n';
  const { site } = await imported({ "a.md": page("", body) });
  expect(bodyOf(site, "/a").trim()).toBe('<p><a href="/a">A</a> <em>b</em> <code>{: .code}</code></p>');
});

test("other generators' front matter is read, and the rest is counted", async () => {
  const { site, report } = await imported({
    "a.md": page("path: garden/leeks\nheroImage: https://old.example/a.jpg\nrobots: noindex\nmood: calm"),
    "b.md": page("mood: glad"),
  });
  expect(site.stored("/garden/leeks").cover.url).toBe("https://old.example/a.jpg");
  expect(site.stored("/garden/leeks").noindex).toBe(true);
  expect(report.sections.flatMap(({ groups }) => groups)).toContainEqual(
    expect.objectContaining({ cause: "the front matter “mood” was not understood", count: 2 }),
  );
});

test.each([
  ["-300", "-03:00"],
  ["+530", "+05:30"],
  ["-3", "-03:00"],
  ["+10", "+10:00"],
  ["+1030", "+10:30"],
])("the offset %s is %s", (written, offset) => {
  expect(parseWrittenDate(`2024-03-05 12:00:00 ${written}`, "UTC")).toBe(`2024-03-05T12:00:00${offset}`);
});

test("every file that cannot be read is named at once", async () => {
  const files = { "a.md": page("date: soon"), "b.md": page(), "c.md": "---\ntitle: C" };
  await expect(imported(files)).rejects.toThrow(/a\.md: the date.*\n.*c\.md: the front matter/);
});
