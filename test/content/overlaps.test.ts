import fc from "fast-check";
import { expect, test } from "vitest";
import { findOverlaps, overlapsIn, textWith } from "../../src/content/merge/overlaps.ts";

test("where both sides format the same words, either choice keeps a fix among them", () => {
  const merged = findOverlaps(
    {
      base: "<p>one two gravvity four five</p>",
      mine: "<p><b>one two gravity four </b>five</p>",
      theirs: "<p><i>one </i>two gravvity four five</p>",
    },
    true,
  );
  expect(textWith(merged, () => "theirs")).toBe("<p><i>one </i>two gravity four five</p>");
});

test("a paragraph that one side splits takes the other side's word with no question", () => {
  const sides = { base: "<p>a b c d</p>", mine: "<p>a </p><p>b c d</p>", theirs: "<p>a b c D</p>" };
  expect(findOverlaps(sides, true)).toEqual(["<p>a </p><p>b c D</p>"]);
});

function isBalanced(html) {
  const open = [];
  for (const [, slash, name] of html.matchAll(/<(\/?)(\w+)>/g)) {
    if (!slash) open.push(name);
    else if (open.pop() !== name) return false;
  }
  return open.length === 0;
}

test("whatever is chosen in each overlap, every tag has its partner", () => {
  const change = fc.tuple(fc.constantFrom("b", "i", "word", "cut", "split"), fc.nat(30), fc.nat(6));
  const changed = (tokens, changes) =>
    changes.reduce((before, [how, at, length]) => {
      const start = at % before.length;
      const taken = before.slice(start, start + length);
      const instead = { word: [`n${at} `], cut: [], split: ["</p>", "<p>", ...taken] }[how];
      const after = before.toSpliced(start, length, ...(instead ?? [`<${how}>`, ...taken, `</${how}>`]));
      return after.length > 0 && isBalanced(after.join("")) ? after : before;
    }, tokens);
  const changes = fc.array(change, { maxLength: 8 });
  const plain = "<p>|a |b |c |d |e |</p>|<p>|f |g |h |i |</p>".split("|");
  let asked = 0;
  fc.assert(
    fc.property(changes, changes, changes, fc.nat(), (first, mine, theirs, picks) => {
      const base = changed(plain, first);
      const merged = findOverlaps(
        { base: base.join(""), mine: changed(base, mine).join(""), theirs: changed(base, theirs).join("") },
        true,
      );
      asked += overlapsIn(merged).length;
      expect(textWith(merged, (overlap) => ((picks >> overlap) & 1 ? "mine" : "theirs"))).toSatisfy(
        isBalanced,
      );
    }),
    { seed: 3, numRuns: 3000 },
  );
  expect(asked).toBeGreaterThan(500);
});
