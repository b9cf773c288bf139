import { expect, test } from "vitest";
import { hiddenFields, signedInOwner } from "../support/owner.ts";
import { copy, startSite } from "../support/site.ts";

/** A published article, and a way to open its form as a tab does. */
async function start(fields = {}) {
  const site = await startSite();
  const owner = await signedInOwner(site);
  await site.publish(fields);
  const address = `/articles/${site.stored().id}`;
  const untouched = {
    ...copy(),
    path: "/answers/sour",
    lang: "en",
    status: "live",
    type: "answers",
    maintenance: "",
    "sections.from": "0",
    "sections.heading": "The cause",
    "sections.bodyHtml": "<p>Grind finer.</p>",
  };
  const open = async (screen = "") => {
    const hidden = hiddenFields(await owner.get(address + screen));
    return (typed = {}) => owner.post(address + screen, { ...(!screen && untouched), ...hidden, ...typed });
  };
  const decide = (page, choices = {}) =>
    owner.post(`${address}/conflict`, { ...hiddenFields(page), ...choices });
  return { site, owner, address, untouched, open, decide };
}

test("a form for a version or an article that is not there saves nothing, and shows its words", async () => {
  const { site, owner, address, untouched } = await start();
  const before = site.stored();
  for (const [path, version] of [
    [address, {}],
    [address, { version: "lost in a restore" }],
    ["/articles/lost", {}],
  ]) {
    const { status, text } = await owner.post(path, {
      ...untouched,
      ...version,
      "sections.bodyHtml": "Precious.",
    });
    expect(status).toBe(404);
    expect(text).toContain("Precious.</textarea>");
  }
  expect(site.stored()).toEqual(before);
});

test("words typed into a conflict outlast two refusals, and its being settled elsewhere", async () => {
  const { site, open, decide } = await start();
  await site.edit({ copy: copy("Mine.") });
  await site.update({ copy: copy("Theirs.") });
  const send = await open("/conflict");
  const typed = { "choice.0": "edited", "text.0": "Precious." };
  await site.update({ copy: copy("Newer.") });
  const again = await send(typed);
  expect((await decide(again, { earlier: "Precious." })).text).toMatch(
    /choose which[^]*Precious\.<\/textarea>/,
  );
  await decide(again, { all: "mine" });
  expect((await send(typed)).text).toMatch(/settled meanwhile[^]*Precious\.<\/textarea>/);
});

test("a restore from a stale history overwrites nothing", async () => {
  const { site, open } = await start();
  const { version } = site.stored();
  const send = await open(`/history?restore=${version}`);
  const edited = await site.edit({ copy: copy("Mine.") });
  expect((await send({ restore: version })).text).toContain("Nothing was restored");
  expect(site.stored()).toEqual(edited);
});

test("an article that is scheduled with no date does not go live", async () => {
  const { site, owner } = await start();
  const { text } = await owner.post("/articles/new", { h1: "Later", lang: "en", status: "scheduled" });
  expect(text).toContain("needs one");
  expect(site.rows("articles")).toHaveLength(1);
});

test("only the first pasted line can be a heading", async () => {
  const { site, owner } = await start();
  await owner.post("/topics", { status: "queued", topics: "Keyword\nkettle\nkeywords" });
  expect(site.rows("topics").map(({ keyword }) => keyword)).toEqual(["kettle", "keywords"]);
});

test("a form that is sent twice is saved once, with nothing to decide", async () => {
  const { site, open } = await start();
  const send = await open();
  const answers = await Promise.all([send({ h1: "Fixed" }), send({ h1: "Fixed" })]);
  expect(answers.map(({ status }) => status)).toEqual([303, 303]);
  expect(site.rows("revisions")).toHaveLength(2);
});

test("a request to AutoPSEO outlasts an old tab, and a delivery that overtakes it", async () => {
  const { site, open, decide } = await start();
  const [first, second] = [await open(), await open()];
  await first({ keptBack: "on" });
  await second({ h1: "Fixed" });
  expect(site.stored().keptBack).toBe(true);

  const third = await open();
  await site.edit({ author: "A colleague" });
  await decide(await third({ maintenance: "refresh", reason: "Precious." }));
  expect(site.stored()).toMatchObject({ author: "A colleague", maintenance: { reason: "Precious." } });
});

test("a tag with a comma stays whole when another is added", async () => {
  const { site, open } = await start();
  await site.edit({ tags: ["Moka", "Moka, stovetop"] });
  await (
    await open()
  )({ tags: "Moka, Moka, stovetop, Kettles" });
  expect(site.stored().tags).toEqual(["Moka", "Moka, stovetop", "Kettles"]);
});

const [EN, FIXED, DE, KORRIGIERT] = [
  "Grind finer.",
  "Grind much finer.",
  "Feiner mahlen.",
  "Viel feiner mahlen.",
].map((words) => copy(words));
const bodiesOf = ({ lang, copy, translations }) =>
  Object.entries({ [lang]: copy, ...translations }).map(
    ([lang, { sections }]) => `${lang} ${sections[0].bodyHtml}`,
  );

test.each([
  [
    "they add a language",
    { copy: FIXED },
    { translations: { de: DE, cs: EN } },
    { copy: FIXED, translations: { de: DE, cs: EN } },
  ],
  ["they drop one", { copy: FIXED }, {}, { copy: FIXED }],
  ["I drop one", { translations: {} }, { copy: FIXED, translations: { de: DE } }, { copy: FIXED }],
  [
    "I correct the original's code",
    { lang: "en-GB" },
    { copy: FIXED, translations: { de: DE } },
    { lang: "en-GB", copy: FIXED, translations: { de: DE } },
  ],
  [
    "they make a translation the original",
    { copy: FIXED, translations: { de: KORRIGIERT } },
    { lang: "de", copy: DE, translations: { en: EN } },
    { lang: "de", copy: KORRIGIERT, translations: { en: FIXED } },
  ],
])("each language keeps its fixes when %s", async (_, mine, theirs, merged) => {
  const { site, open } = await start({ translations: { de: DE } });
  await site.edit(mine);
  await site.update(theirs);
  expect((await (await open("/conflict"))()).status).toBe(303);
  expect(bodiesOf(site.stored())).toEqual(bodiesOf({ lang: "en", ...merged }));
});

test("a language that they drop and I have fixed needs a choice", async () => {
  const { site, open } = await start({ translations: { de: DE } });
  await site.edit({ translations: { de: KORRIGIERT } });
  await site.update({ copy: FIXED });
  expect((await (await open("/conflict"))()).text).toContain("Deutsch · Translation: choose");
});

test.each([
  ["/settings", "footer"],
  ["/paths", "blockedPaths"],
  ["/topics", "noise"],
])("an old tab of %s replaces newer settings only at the second asking", async (path, field) => {
  const { site, owner } = await start();
  const save = (page, words) => owner.post(path, { ...hiddenFields(page), [field]: words });
  const opened = await owner.get(path);
  await save(opened, "newer");
  const refusal = await save(opened, "precious");
  expect(refusal.text).toMatch(/settings have changed[^]*precious<\/textarea>/);
  expect(JSON.stringify(site.rows("settings"))).toContain("newer");
  expect((await save(refusal, "precious")).status).toBe(303);
});
