// How alike two texts are. Words are compared as 32-bit hashes, because every delivery is read this way.
import { lowerCase, withoutInvisibles, oncePerCopy, readBodies } from "./plain-text.ts";
import { type Copy, headline } from "./text.ts";

/** A shorter text is nobody's duplicate, and may shrink freely. */
export const FEWEST_WORDS = 100;
/** The share of their three-word phrases that two duplicates have in common. */
const ALIKE = 0.7;
/** Pages from one template each have this many facts that the other lacks, as this share of such words. */
const [FEWEST_FACTS, SHARE_OF_FACTS] = [2, 0.4];

interface Words {
  all: number[];
  /** Numbers, and words with a capital letter inside a sentence. */
  facts: Set<number>;
}

export const mix = (hash: number, next: number): number => {
  const product = Math.imul(hash ^ next, 0x9e3779b1);
  return product ^ (product >>> 15);
};

const isDigit = (code: number) => code >= 0x30 && code <= 0x39;
/** Chinese, Japanese and Thai put no spaces between words, so each character counts as one. */
const isWordByItself = (code: number) =>
  (code >= 0x3040 && code <= 0x9fff) || (code >= 0xe00 && code <= 0xe7f);
const isInWord = (code: number) =>
  code < 0xc0
    ? (code >= 0x61 && code <= 0x7a) || isDigit(code)
    : code < 0x2000 || (code >= 0x3040 && code < 0xd800);

function hashWords(given: string): Words {
  const text = withoutInvisibles(given.normalize());
  const lower = lowerCase(text);
  const words: Words = { all: [], facts: new Set() };
  let endOfLast = -2;
  for (let at = 0; at < lower.length;) {
    const [start, first] = [at, lower.charCodeAt(at++)];
    if (!isInWord(first)) continue;
    let hash = mix(1, first);
    for (; at < lower.length && !isWordByItself(first); at++) {
      const code = lower.charCodeAt(at);
      if (!isInWord(code) || isWordByItself(code)) break;
      hash = mix(hash, code);
    }
    words.all.push(hash);
    const isName = first !== text.charCodeAt(start) && !/[.!?\n]/.test(text.slice(endOfLast, start));
    if (isDigit(first) || (isName && endOfLast > 0)) words.facts.add(hash);
    endOfLast = at;
  }
  return words;
}

/** The words below the title, without code. */
export const wordsOf = oncePerCopy((copy) => {
  const bodies = readBodies(copy);
  const sections = copy.sections.flatMap(({ heading }, index) => [heading, bodies[index]!.prose]);
  const faq = copy.faq.flatMap(({ q, a }) => [q, a]);
  return hashWords([copy.directAnswer, ...copy.keyTakeaways, ...sections, ...faq].join("\n"));
});

/** Every run of three words. */
export const phrasesOf = ({ all }: Words): number[] =>
  all.slice(2).map((third, index) => mix(mix(mix(1, all[index]!), all[index + 1]!), third));

export function areDuplicates(one: Copy, other: Copy): boolean {
  if (Math.min(wordsOf(one).all.length, wordsOf(other).all.length) < FEWEST_WORDS) return false;
  const [ours, theirs] = [new Set(phrasesOf(wordsOf(one))), new Set(phrasesOf(wordsOf(other)))];
  let shared = 0;
  for (const phrase of ours) if (theirs.has(phrase)) shared++;
  if (shared < ALIKE * (ours.size + theirs.size - shared)) return false;
  return !(hasOwnFacts(one, other) && hasOwnFacts(other, one));
}

/** Whether the words that only `one` has are facts, and not just other wording. Its headline's words count too. */
function hasOwnFacts(one: Copy, other: Copy): boolean {
  const { all, facts } = wordsOf(one);
  const [known, subject] = [new Set(wordsOf(other).all), new Set(hashWords(headline(one)).all)];
  const own = [...new Set(all)].filter((word) => !known.has(word));
  const ownFacts = own.filter((word) => facts.has(word) || subject.has(word)).length;
  return ownFacts >= FEWEST_FACTS && ownFacts >= SHARE_OF_FACTS * own.length;
}
