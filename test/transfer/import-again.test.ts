import { expect, test, vi } from "vitest";
import { publishDueArticles } from "../../src/content/write/schedule.ts";
import { bodyOf, fileWith, folderWith, importInto, item, OLD, wxr } from "../support/exports.ts";
import { copy, startSite } from "../support/site.ts";

const POST = "/2020/post-1";
const TAKEN_OFF = expect.stringContaining("taken off the site");

const postAs = (fields) => fileWith(wxr(item({ id: 1, ...fields })));

/** One post in English and German. A language with no status is left out. */
function pair(statuses, germanSlug = "kaffee") {
  const links = { de: `${OLD}/de/${germanSlug}/`, en: `${OLD}/coffee/` };
  const items = Object.entries(links).flatMap(([lang, link], id) => {
    const terms = [
      ["language", lang, lang],
      ["post_translations", "group", "group"],
    ];
    return statuses[lang] ? item({ id, link, terms, title: `Text in ${lang}`, status: statuses[lang] }) : [];
  });
  return fileWith(wxr(...items));
}

/** The language that a reader ends up with. */
async function shownAt(site, path) {
  const { headers, text } = await site.get(path);
  return headers.location
    ? shownAt(site, headers.location.replace("https://example.com", ""))
    : /<h1[^>]*>Text in (\w+)/.exec(text)?.[1];
}

const liveArticles = (site) => site.rows("articles").filter(({ status }) => status === "live");

test("importing again takes a changed post, but overwrites no edit and no delivery", async () => {
  const site = await startSite();
  await site.publish({ path: "/2020/post-3" });
  const edition = (content) => fileWith(wxr(...[1, 2, 3].map((id) => item({ id, content }))));
  await importInto(site, edition("First."));
  await site.edit({ copy: copy("Fixed.") }, POST);
  const { items } = await importInto(site, edition("Second."));
  expect(items.map(({ outcome }) => outcome)).toEqual(["skipped", "imported", "skipped"]);
  expect([1, 2, 3].map((id) => bodyOf(site, `/2020/post-${id}`))).toEqual([
    "<p>Fixed.</p>",
    "<p>Second.</p>",
    "<p>Grind finer.</p>",
  ]);
});

test.each(["draft", "private", "trash"])(
  "a post that is now %s goes down, and can come back",
  async (status) => {
    const site = await startSite();
    await importInto(site, postAs({}));
    for (const dryRun of [true, false]) {
      expect(
        (await importInto(site, postAs({ status }), { dryRun })).items[0].keptFromReaders,
      ).toContainEqual(TAKEN_OFF);
      expect((await site.get(POST)).status === 200).toBe(dryRun);
    }
    expect((await importInto(site, postAs({ status }))).imported).toBe(0);
    await importInto(site, postAs({}));
    expect((await site.get(POST)).status).toBe(200);
    expect(site.rows("articles")).toHaveLength(1);
  },
);

test.each(["private", "trash"])("an edited post that is now %s stays, with a warning", async (status) => {
  const site = await startSite();
  await importInto(site, postAs({}));
  await site.edit({ copy: copy("Fixed.") }, POST);
  expect((await importInto(site, postAs({ status }))).items[0].reason).toContain("stays public");
  expect((await site.get(POST)).status).toBe(200);
});

const TEXT = "---\ntitle: Hello\n---\nText.";

test.each([
  ["_config.yml", "", "_posts/2020-01-01-hello.md", "_drafts/hello.md"],
  ["_config.yml", `url: ${OLD}`, "_posts/2020-01-01-hello.md", "_drafts/2020-01-01-hello.md"],
  ["hugo.toml", "", "content/posts/hello/index.md", "content/_drafts/hello/index.md"],
])(
  "a file that has moved into _drafts goes down, and can come back: %s %s",
  async (config, settings, post, draft) => {
    const site = await startSite();
    const edition = (...names) =>
      importInto(
        site,
        folderWith({ [config]: settings, ...Object.fromEntries(names.map((name) => [name, TEXT])) }),
      );
    const [{ path }] = (await edition(post)).items;
    const shown = async () => [(await site.get(path)).status, site.rows("articles").length];
    expect((await edition(draft)).items[0].keptFromReaders).toContainEqual(TAKEN_OFF);
    await edition(draft);
    expect(await shown()).toEqual([404, 1]);
    await edition(post);
    expect(await shown()).toEqual([200, 1]);
    await edition(post, draft);
    expect(await shown()).toEqual([200, 2]);
  },
);

test("a draft takes down neither another site's post nor an edited one", async () => {
  const site = await startSite();
  const edition = (url, name) => importInto(site, folderWith({ "_config.yml": `url: ${url}`, [name]: TEXT }));
  const [{ path }] = (await edition(OLD, "_posts/2020-01-01-hello.md")).items;
  await edition("https://other.example", "_drafts/hello.md");
  await site.edit({ author: "Ann" }, path);
  expect((await edition(OLD, "_drafts/hello.md")).items[0].reason).toContain("stays public");
  expect((await site.get(path)).status).toBe(200);
});

test("going live on schedule is no edit", async () => {
  const site = await startSite();
  await importInto(site, postAs({ status: "future", post_date: "2099-01-01", post_date_gmt: "" }));
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2099-01-02") });
  await publishDueArticles(site.db).finally(() => vi.useRealTimers());
  expect((await site.get(POST)).status).toBe(200);
  await importInto(site, postAs({ status: "private" }));
  expect((await site.get(POST)).status).toBe(404);
});

test.each(["kaffee", "coffee"])(
  "an original that goes live is joined by its translation at /de/%s",
  async (slug) => {
    const site = await startSite();
    await importInto(site, pair({ en: "draft", de: "publish" }, slug));
    const both = pair({ en: "publish", de: "publish" }, slug);
    expect((await importInto(site, both)).imported).toBe(2);
    expect(liveArticles(site)).toMatchObject([{ languages: " en de " }]);
    for (const path of [`/de/${slug}`, "/?p=0"]) expect(await shownAt(site, path)).toBe("de");
    expect((await importInto(site, both)).unchanged).toBe(2);
  },
);

test("through every change of status, readers get exactly the published languages", async () => {
  const site = await startSite();
  const statuses = ["publish", "draft", "trash"];
  const editions = statuses.flatMap((en) => statuses.map((de) => ({ en, de })));
  for (const edition of editions.flatMap((first, index) =>
    editions.slice(index).flatMap((next) => [first, next]),
  )) {
    await importInto(site, pair(edition));
    const published = ["en", "de"].filter((lang) => edition[lang] === "publish");
    expect(
      liveArticles(site)
        .map(({ languages }) => languages.trim())
        .join(),
      JSON.stringify(edition),
    ).toEqual(published.join(" "));
    for (const lang of published)
      for (const path of { en: ["/coffee", "/?p=1"], de: ["/de/kaffee", "/?p=0"] }[lang]) {
        expect(await shownAt(site, path), `${path} in ${JSON.stringify(edition)}`).toEqual(lang);
      }
  }
});

test("an export with only the translation leaves the original alone", async () => {
  const site = await startSite();
  await importInto(site, pair({ en: "publish", de: "publish" }));
  expect((await importInto(site, pair({ de: "publish" }))).skipped).toBe(1);
  expect(liveArticles(site)).toMatchObject([{ languages: " en de " }]);
});
