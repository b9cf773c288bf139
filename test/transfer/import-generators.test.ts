import { expect, test } from "vitest";
import { folderWith, importInto } from "../support/exports.ts";
import { startSite } from "../support/site.ts";

const page = (matter = "") => `---\ntitle: A Title\n${matter}\n---\nText.`;

/** Each row is a site's files, and what each address must then answer. */
async function expectAnswers(_, files, answers) {
  const site = await startSite();
  const { items } = await importInto(site, folderWith(files));
  const given = await Promise.all(
    Object.keys(answers).map(async (path) => [path, (await site.get(encodeURI(path))).status]),
  );
  expect(Object.fromEntries(given)).toEqual(answers);
  const live = items.filter(({ status }) => status === "live").map(({ path }) => path);
  expect(live.filter((path) => answers[path] !== 200)).toEqual([]);
}

test.each([
  [
    "pages keep their case and ending, and have no slug or date",
    {
      "_config.yml": "",
      "Docs/About.md": page("slug: x"),
      "faq/index.md": page(),
      "2020-01-01-page.md": page(),
    },
    { "/Docs/About.html": 200, "/Docs/About": 301, "/faq": 200, "/2020-01-01-page.html": 200 },
  ],
  [
    "collections have their own patterns",
    {
      "_config.yml":
        "permalink: pretty\ncollections_dir: all\ncollections: { a: { output: true }, b: { output: true, permalink: /x/:name }, posts: { permalink: /p/:slug } }",
      "all/_a/deep/One.md": page(),
      "all/_b/It's.md": page(),
      "all/_posts/2020-01-01-c.md": page(),
    },
    { "/a/deep/One": 200, "/x/it-s": 200, "/p/c": 200 },
  ],
  [
    "every part of a date is filled",
    {
      "_config.yml": "permalink: /:w_year/W:week/:short_day/:short_month/:hour/:title",
      "_posts/2021-01-01-Why? Not.md": page("date: 2021-01-01 09:30:00"),
    },
    { "/2020/W53/Fri/Jan/09/Why-Not": 200 },
  ],
  [
    "the day is that of the site's time zone",
    {
      "_config.yml": "timezone: Asia/Tokyo\npermalink: /:day/:title",
      "_posts/2020-01-01-a.md": page("date: 2020-01-01 20:00:00 +0000"),
    },
    { "/02/a": 200 },
  ],
  [
    "with no time zone, the day in UTC leads there too",
    {
      "_config.yml": "permalink: /:day/:title",
      "_posts/2020-01-01-a.md": page("date: 2020-01-01 20:00:00 -0700"),
    },
    { "/01/a": 200, "/02/a": 301 },
  ],
  [
    "url is no address, and redirects count from the top",
    {
      "_config.yml": "permalink: /:categories/:title",
      "_posts/2020-01-01-a.md": page(
        "url: https://else.example/z\ncategories: [X]\ncategory: y\nredirect_from: old/a",
      ),
      "b.md": page("redirect_to: https://else.example/"),
    },
    { "/x/y/a": 200, "/old/a": 301, "/b": 301 },
  ],
  [
    "future posts are public if the site showed them",
    { "_config.yml": "future: true\npermalink: /:title", "_posts/2099-01-01-a.md": page() },
    { "/a": 200 },
  ],
  [
    "what it left out stays a draft",
    {
      "_config.yml":
        "exclude: [secret, _pages/g.md]\ninclude: [_pages]\ncollections: { a: { output: true } }\nhide: &hide { published: false }\ndefaults: [{ scope: { path: wip }, values: { <<: *hide } }]",
      "_posts/undated.md": page(),
      "_posts/_old/2020-01-01-a.md": page(),
      "_a/_b/c.md": page(),
      "#d.md": page(),
      "secret-plans.md": page(),
      "wip/e.md": page(),
      "_pages/g.md": page(),
      "_pages/f.md": page("permalink: /f/"),
    },
    { "/f": 200 },
  ],
])("Jekyll: %s", expectAnswers);

test.each([
  [
    "each language may have its own folder",
    {
      "hugo.toml": "defaultContentLanguageInSubdir = true",
      "config/_default/languages.toml":
        '[en]\ncontentDir = "content/english"\n[de]\ncontentDir = "content/german"',
      "content/english/a.md": page(),
      "content/german/a.md": page("aliases: [/alt]"),
      "content/english/b.md": page(),
      "content/german/c.md": page("url: uber"),
    },
    { "/a": 200, "/en/a": 301, "/de/a": 200, "/de/alt": 301, "/en/b": 200, "/de/uber": 200 },
  ],
  [
    "addresses may be ugly, and keep their case",
    {
      "hugo.toml": 'uglyURLs = true\ndisablePathToLower = true\ncontentDir = "text"',
      "text/_Notes/Why, Not.md": page("permalink: /x"),
    },
    { "/_Notes/Why-Not.html": 200 },
  ],
  [
    "patterns take date, not publishDate, and only real sections",
    {
      "config/_default/permalinks.yaml": "a: /:06/:monthname/:sections/:filename",
      "content/a/plain/x.md": page("date: 2020-03-01\npublishDate: 2021-04-01"),
      "content/b/c/_index.md": page("cascade: { url: '/:sections[last]/:slug' }"),
      "content/b/c/y.md": page(),
    },
    { "/20/march/a/x": 200, "/c/a-title": 200 },
  ],
  [
    "a file's name may hold its date",
    {
      "hugo.toml": '[frontmatter]\ndate = [":filename", ":default"]',
      "content/2020-01-01-a/index.md": page(),
    },
    { "/a": 200 },
  ],
  [
    "what it left out stays a draft",
    {
      "hugo.toml": `ignoreFiles = ['\\.wip\\.md$']\ndisableLanguages = ["fr"]\n[languages.en]\n[languages.de]\n[languages.es]\ndisabled = true\n[[cascade]]\ndraft = true\n[cascade.target]\npath = "{/x,/x/**}"`,
      "content/a.wip.md": page(),
      "content/b.fr.md": page(),
      "content/c.es.md": page(),
      "content/x/d.md": page(),
      "content/e/_index.de.md": page("cascade: { draft: true }"),
      "content/e/_index.md": page("cascade: { author: A }"),
      "content/e/f.de.md": page(),
      "content/g/_index.md": page("draft: true"),
      "content/g/h.md": page(),
      "content/i.md": page("params: { private: true }"),
      "content/shown.md": page(),
    },
    { "/shown": 200 },
  ],
])("Hugo: %s", expectAnswers);
