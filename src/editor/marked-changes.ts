import { diffArrays } from "diff";
import { decodeHTML } from "entities";
import type { ArticleState } from "../content/articles/article.ts";
import { partsOf } from "../content/merge/merge.ts";
import { tokensOf } from "../content/merge/words.ts";

/** Words that are kept on each side of a change in a long text. */
const CONTEXT = 14;

interface Piece {
  mark: "same" | "ins" | "del";
  text: string;
}

export interface Change {
  label: string;
  pieces: Piece[];
}

/** Each part of an article that differs between two of its states, fields included. */
export const changesBetween = (base: ArticleState, theirs: ArticleState): Change[] =>
  partsOf({ base, mine: base, theirs }).map((part) => ({
    label: part.label,
    pieces: marked(part.base, part.theirs, part.isHtml),
  }));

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
