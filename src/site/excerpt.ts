import { fold, searchable, WORD } from "../content/articles/plain-text.ts";
import { shorten } from "../html/read.ts";

const BEFORE = 70;
const LENGTH = 220;

const isUnspaced = (term: string) => searchable(term).includes(" ");

/** The words around the first of the terms, if the text has one. */
export function excerpt(text: string, terms: string[]): string | undefined {
  // Terms hold only letters and digits, so they are safe in a pattern.
  const pattern = terms.map((term) => (isUnspaced(term) ? term : `(?<![a-z0-9])${term}`)).join("|");
  // Folding seldom changes a length, so a place in the folded text is near enough to the same place here.
  const at = fold(text).search(new RegExp(pattern));
  if (at === -1) return undefined;
  if (at <= BEFORE) return shorten(text, LENGTH);
  const space = text.indexOf(" ", at - BEFORE);
  const from = space !== -1 && space < at ? space + 1 : at - BEFORE;
  return `…${shorten(text.slice(from), LENGTH).toWellFormed()}`;
}

/** The text in pieces, so that a template can mark the matches and still escape every piece. */
export function highlight(text: string, terms: string[]): { text: string; marked: boolean }[] {
  const boundaries = new RegExp(`(${[...terms.filter(isUnspaced), "(?!)"].join("|")})`);
  const pieces = text.split(boundaries).flatMap((piece) => piece.split(new RegExp(`(${WORD.source})`, "u")));
  return pieces
    .filter(Boolean)
    .map((piece) => ({ text: piece, marked: terms.some((term) => fold(piece).startsWith(term)) }));
}
