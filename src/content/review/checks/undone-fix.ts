import { shorten } from "../../../html/read.ts";
import type { Check, Edit } from "./check.ts";
import { type Passage, passagesOf } from "./passages.ts";
import { type Match, Wording } from "./wording.ts";

/** A word or a number, one character of Chinese or Japanese, or the edge of a passage. */
const TOKEN = /\n|\d+(?:[.,]\d+)?|[\u3040-\u9fff]|[^\s\p{P}\p{S}\d\u3040-\u9fff]{1,100}/gu;
const LONGEST_PHRASE = 5;

const tokensIn = (plain: string): string[] => plain.match(TOKEN) ?? [];
const phraseAt = (tokens: string[], start: number, length: number) =>
  tokens.slice(start, start + length).join(" ");

/** The words of the passages that only `ours` has. */
function changedWords(ours: Passage[], theirs: Passage[]): string[] {
  const same = new Set(theirs.map(({ where, text }) => where + text));
  return tokensIn(new Wording(ours.filter(({ where, text }) => !same.has(where + text))).plain);
}

/**
 * The phrases that would show that an edit has been undone. After "costs 40 euros a year" became "costs 45 euros a
 * year", they are "costs 40 euros", "40 euros a" and the like: "40" by itself may be about anything.
 */
function replacedPhrases({ before, after }: Edit, lang: string): string[] {
  if (!before) return [];
  const [was, is] = [passagesOf(before, lang), passagesOf(after, lang)];
  const [old, fixed] = [changedWords(was, is), changedWords(is, was)];
  const kept = new Set(fixed.map((_, start) => phraseAt(fixed, start, 3)));
  const isKept = old.map((_, start) => kept.has(phraseAt(old, start, 3)));
  const isReplaced = (at: number) =>
    at < old.length && old[at] !== "\n" && !isKept[at] && !isKept[at - 1] && !isKept[at - 2];

  const phrases: string[] = [];
  for (let start = 0, end = 0; start < old.length; start = ++end) {
    while (isReplaced(end)) end++;
    if (end === start) continue;
    const length = Math.min(end - start + 2, LONGEST_PHRASE);
    const context = Math.max(length - (end - start), 0);
    for (let from = start - context; from + length <= end + context; from++)
      phrases.push(phraseAt(old, from, length));
  }
  return phrases;
}

/** Phrases that overlap are one match. */
function* placesOf(plain: string, phrases: Set<string>): Iterable<Match> {
  const tokens = tokensIn(plain);
  const firstWords = new Set(Array.from(phrases, (phrase) => phrase.split(" ", 1)[0]));
  const covered = new Uint8Array(tokens.length);
  tokens.forEach((token, at) => {
    for (let length = 3; length <= LONGEST_PHRASE && firstWords.has(token); length++)
      if (phrases.has(phraseAt(tokens, at, length))) covered.fill(1, at, at + length);
  });
  let [at, start, end] = [0, -1, -1];
  for (const { 0: token, index } of plain.matchAll(TOKEN)) {
    if (covered[at++] && token !== "\n") [start, end] = [start < 0 ? index : start, index + token.length];
    else if (start >= 0) {
      yield { words: plain.slice(start, Math.min(end, start + 300)), start };
      start = -1;
    }
  }
}

export const undoneFix: Check = ({ lang, wording, publishedWording, article }) => {
  if (!article || article.compared) return [];
  const phrases = new Set(article.edits().flatMap((edit) => replacedPhrases(edit, lang)));
  if (phrases.size === 0) return [];
  return wording
    .newMatches(publishedWording, (plain) => placesOf(plain, phrases))
    .map((place) => ({
      ...place,
      message: `It brings back “${shorten(place.found, 120)}”, which you had changed.`,
    }));
};
