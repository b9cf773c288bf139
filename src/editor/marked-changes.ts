import { diffArrays } from "diff";
import { decodeHTML } from "entities";
import type { ArticleState } from "../content/articles/article.ts";
import { partsOf } from "../content/merge/merge.ts";
import type { Merged } from "../content/merge/overlaps.ts";
import { tokensOf } from "../content/merge/words.ts";
import { inEditorsWords } from "./part-wording.ts";
import type { Services } from "./screen.ts";

/** Words that are kept on each side of a change in a long text. */
const CONTEXT = 14;

interface Piece {
  mark: "same" | "ins" | "del";
  text: string;
}

export interface Change {
  label: string;
  pieces: Piece[];
  /** The cover before and after. */
  pictures?: { base?: string; theirs?: string };
}

/** Each part of an article that differs between two of its states, fields included. */
export function changesBetween(services: Services, base: ArticleState, theirs: ArticleState): Change[] {
  const states = { base, mine: base, theirs };
  return partsOf(states).map((stored) => {
    const { label, pictures, ...part } = inEditorsWords(services, states, stored);
    return { label, pictures, pieces: marked(part.base, part.theirs, part.isHtml) };
  });
}

/** What each side has made of each overlap, both between the same few words. */
export function markedOverlaps(merged: Merged, isHtml: boolean): { mine: Piece[]; theirs: Piece[] }[] {
  const context = (index: number, isBefore: boolean): Piece => {
    const piece = merged[index];
    const tokens = typeof piece === "string" ? tokensOf(piece) : [];
    const near = isBefore ? tokens.slice(-CONTEXT) : tokens.slice(0, CONTEXT);
    const text = isHtml ? readable(near, false) : near.join("");
    const more = near.length < tokens.length || merged[index + (isBefore ? -1 : 1)] ? "…" : "";
    return { mark: "same", text: isBefore ? more + text.trimStart() : text.trimEnd() + more };
  };
  return merged.flatMap((piece, index) => {
    if (typeof piece === "string") return [];
    const card = (words: string) => [
      context(index - 1, true),
      ...marked(piece.base, words, isHtml),
      context(index + 1, false),
    ];
    return { mine: card(piece.mine), theirs: card(piece.theirs) };
  });
}

/** What changed from `before` to `after`, word by word, as plain text for a template to escape. */
export function marked(before: string, after: string, isHtml: boolean): Piece[] {
  const [old, now] = [tokensOf(before), tokensOf(after)];
  const rewritten = [
    { removed: true, added: false, value: old },
    { removed: false, added: true, value: now },
  ];
  const comparator = (a: string, b: string) => a === b || (a.trim() !== "" && a.trimEnd() === b.trimEnd());
  const changes = diffArrays(old, now, { comparator, maxEditLength: 800 }) ?? rewritten;
  const pieces = changes.map(({ added, removed, value }, index): Piece => {
    const mark = added ? "ins" : removed ? "del" : "same";
    const tokens = mark === "same" ? abridged(value, index > 0, index < changes.length - 1) : value;
    return { mark, text: isHtml ? readable(tokens, mark !== "same") : tokens.join("") };
  });
  return pieces.filter(({ text }) => text);
}

function abridged(tokens: string[], followsChange: boolean, precedesChange: boolean): string[] {
  if (tokens.length <= 3 * CONTEXT) return tokens;
  return [
    ...(followsChange || !precedesChange ? tokens.slice(0, CONTEXT) : []),
    "… ",
    ...(precedesChange ? tokens.slice(-CONTEXT) : []),
  ];
}

/** Markup shows only where it has changed, as a link's address may. Paragraphs and items show as line breaks. */
function readable(tokens: string[], changed: boolean): string {
  const show = (token: string) => {
    if (/^<(\/(p|li|h\d|tr|pre|figure)|br ?\/?)>$/i.test(token)) return "\n";
    if (/^<[a-z/!].*>$/is.test(token))
      return changed && !/^<\/?(p|li|ul|ol)>$/i.test(token) ? token : /^<\/t[dh]/i.test(token) ? " " : "";
    return token.trim() ? decodeHTML(token) : token.replace(/\s*\n\s*/, "");
  };
  return tokens.map(show).join("");
}
