import type { ChildNode as Node, Element } from "domhandler";
import { parseDocument } from "htmlparser2";

const LONGEST_CLOSING_TAG = 80;
const before = (html: string, place: number) => html.slice(Math.max(0, place - LONGEST_CLOSING_TAG), place);

/** Parses with each node's offset, so that callers can slice the source without rewriting it. */
export const parseWithPlaces = (html: string): Node[] =>
  parseDocument(html, { withStartIndices: true }).children;

/** After a closing tag with a space in it, as in `</div >`, the parser's own start is still inside that tag. */
export function startOf(html: string, node: Node): number {
  const start = node.startIndex ?? 0;
  return /<\/[a-z][^\s<>]*\s$/i.test(before(html, start)) ? html.indexOf(">", start) + 1 : start;
}

/** Where the next node starts. The parser's own end runs into that node if the closing tag was left out. */
export const endOf = (html: string, node: Node, endOfParent: number): number =>
  node.next ? startOf(html, node.next) : endOfParent;

/** Where an element's content ends, given where the element does. */
export function innerEnd(html: string, { name }: Element, end: number): number {
  const closing = /<\/(\w+)\s*>$/.exec(before(html, end));
  return closing?.[1]?.toLowerCase() === name ? end - closing[0].length : end;
}
