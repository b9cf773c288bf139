import fc from "fast-check";
import { expect, test } from "vitest";
import { newState } from "../../src/content/articles/article.ts";
import { copySchema } from "../../src/content/articles/text.ts";
import { mergeArticles, partsOf } from "../../src/content/merge/merge.ts";
import { signedInOwner } from "../support/owner.ts";
import { copy, startSite } from "../support/site.ts";

/** "A: one two" is a section with the heading A. */
function article(sections) {
  const parsed = sections
    .map((section) => section.split(": "))
    .map(([heading, bodyHtml]) => ({ heading, bodyHtml }));
  return newState({
    path: "/a",
    lang: "en",
    datePublished: "2026-01-01",
    translations: {},
    copy: copySchema.parse({ title: "T", sections: parsed }),
  });
}
const sidesOf = (base, mine, theirs) => ({
  base: article(base),
  mine: article(mine),
  theirs: article(theirs),
});
const merged = (sides, choose) =>
  mergeArticles(sides, (part) => ({ choice: choose(part) })).copy.sections.map(
    ({ heading, bodyHtml }) => `${heading}: ${bodyHtml}`,
  );

const [A, B, C] = ["A: one two three four", "B: five six", "C: seven"];
const FIXED = "A: ONE two three four";

test.each([
  ["other words of one section", [FIXED, B], ["A: one two three FOUR", B], ["A: ONE two three FOUR", B]],
  ["a reordering", [FIXED, B], [B, A], [B, FIXED]],
  ["an insertion", [FIXED, B], [C, A, B], [C, FIXED, B]],
  ["a renaming and a move", [FIXED, B], [B, "Z: one two three four"], [B, "Z: ONE two three four"]],
  ["a removal", [FIXED, B], [A], [FIXED]],
  ["the same addition", [FIXED, B, C], [A, B, C], [FIXED, B, C]],
])("a fix merges with %s", (_, mine, theirs, expected) => {
  const sides = sidesOf([A, B], mine, theirs);
  expect(partsOf(sides).filter(({ suggested }) => !suggested)).toEqual([]);
  expect(merged(sides, ({ suggested }) => suggested)).toEqual(expected);
});

test.each([[["A: uno two three four", B]], [[B]], [["Z: all new words", B]]])(
  "a fix overlaps with %j",
  (theirs) => {
    expect(partsOf(sidesOf([A, B], [FIXED, B], theirs)).filter(({ suggested }) => !suggested)).toHaveLength(
      1,
    );
  },
);

test("a section that both sides added can be edited, so that both texts stay", () => {
  const sides = sidesOf([A], [A, "C: mine"], [A, "C: theirs"]);
  expect(partsOf(sides)).toMatchObject([
    { label: "Section “C”", suggested: undefined, merged: [{ mine: "mine", theirs: "theirs" }] },
  ]);
  const { sections } = mergeArticles(sides, () => ({ choice: "edited", text: "mine, theirs" })).copy;
  expect(sections[1]).toEqual({ heading: "C", bodyHtml: "mine, theirs" });
});

test("choosing one side everywhere gives exactly that side's sections", () => {
  const section = fc
    .tuple(fc.constantFrom("", "A", "B", "C"), fc.subarray(["one", "two", "three", "four"]))
    .map(([heading, words]) => `${heading}: ${words.join(" ")}`);
  const sections = fc.array(section, { maxLength: 5 });
  fc.assert(
    fc.property(sections, sections, sections, (base, mine, theirs) => {
      expect(merged(sidesOf(base, mine, theirs), () => "mine")).toEqual(mine);
      expect(merged(sidesOf(base, mine, theirs), () => "theirs").toSorted()).toEqual(theirs.toSorted());
    }),
    { seed: 5, numRuns: 2000 },
  );
});

async function inConflict(details = {}) {
  const site = await startSite();
  const owner = await signedInOwner(site);
  await site.publish();
  const edited = await site.edit({ ...details, copy: copy("Mine.") });
  await site.update({ copy: copy("Theirs.") });
  const screen = `/articles/${edited.id}/conflict`;
  const seen = /name="seen" value="(.*?)"/.exec((await owner.get(screen)).text)[1];
  return { site, edited, decide: (fields) => owner.post(screen, { seen, ...fields }) };
}

test("keeping mine leaves the article and its protection as they are", async () => {
  const { site, edited, decide } = await inConflict();
  expect((await decide({})).status).toBe(422);
  await decide({ all: "mine" });
  expect(site.stored()).toEqual(edited);
  expect(site.rows("refusedTexts")).toEqual([]);
  expect((await site.update({ copy: copy("Again.") })).status).toBe(409);
});

test("taking theirs leaves no edit in the sender's way, and mine in the history", async () => {
  const { site, decide } = await inConflict();
  await decide({ all: "theirs" });
  expect((await site.get("/answers/sour")).text).toContain("Theirs.");
  expect((await site.update({ copy: copy("Again.") })).status).toBe(200);
  expect(site.rows("revisions")[1].state).toContain("Mine.");
});

test("taking theirs leaves the owner's cover and tags, of which the sender said nothing", async () => {
  const details = { cover: { url: "https://example.org/mine.png" }, tags: ["mine"] };
  const { site, decide } = await inConflict(details);
  await decide({ all: "theirs" });
  expect(site.stored()).toMatchObject({ ...details, copy: copy("Theirs.") });
});

test("a decision about a text that has been replaced saves nothing, and shows what was typed", async () => {
  const { site, edited, decide } = await inConflict();
  await site.update({ copy: copy("Newer.") });
  expect((await decide({ "choice.0": "edited", "text.0": "Precious." })).text).toMatch(
    /Precious\.[^]*Newer\./,
  );
  expect(site.stored()).toEqual(edited);
});
