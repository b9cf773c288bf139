import { collapseSpaces } from "../../../html/read.ts";
import { UNSPACED } from "../../articles/plain-text.ts";
import type { Check } from "./check.ts";
import { type Match, plainForm } from "./wording.ts";

/** Matches, taking no characters, between two letters or digits of a script that puts spaces between its words. */
const LETTER = String.raw`(?!${UNSPACED.source})[\p{L}\p{N}\p{M}]`;
const INSIDE_A_WORD = new RegExp(`(?<=${LETTER})(?=${LETTER})`, "uy");

function isInsideAWord(text: string, place: number): boolean {
  INSIDE_A_WORD.lastIndex = place;
  return INSIDE_A_WORD.test(text);
}

function* wholeWords(plain: string, wanted: Set<string>): Iterable<Match> {
  for (const words of wanted)
    for (let start = plain.indexOf(words); start !== -1; start = plain.indexOf(words, start + 1))
      if (!isInsideAWord(plain, start) && !isInsideAWord(plain, start + words.length)) yield { words, start };
}

export const watchWords: Check = ({ watchWords, wording, publishedWording }) => {
  const wanted = new Set(
    watchWords.map((words) => collapseSpaces(plainForm(words.normalize()))).filter(Boolean),
  );
  return wording
    .newMatches(publishedWording, (plain) => wholeWords(plain, wanted))
    .map((place) => ({ ...place, message: `It has your watch word “${place.found}”.` }));
};
