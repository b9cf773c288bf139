// An untouched node is written from its stored bytes, so a fix in one cell costs, and changes, only that cell.
import type { Mark, Node } from "@tiptap/pm/model";
import { escapeAttribute, escapeText } from "entities/escape";
import { mergeWords } from "../../../content/merge/words.ts";
import { isSameHtml } from "../../../html/same-html.ts";
import { bytesOf, store, type Stored, storedAt, storedOf } from "./stored.ts";

const TAGS: Record<string, string> = {
  paragraph: "p",
  bulletList: "ul",
  orderedList: "ol",
  listItem: "li",
  horizontalRule: "hr",
  hardBreak: "br",
  image: "img",
  row: "tr",
  link: "a",
  bold: "strong",
  italic: "em",
  underline: "u",
  strike: "s",
};
/** The attributes that rich text itself changes. */
const EDITED = ["href", "src", "alt", "start", "colspan", "rowspan"];
/** In these, platforms write a lone paragraph without its tags. */
const TIGHT = ["li", "td", "th", "dd", "figure"];

const tagOf = ({ type, attrs }: Node | Mark): string =>
  attrs.tag ?? (attrs.level ? `h${attrs.level}` : (TAGS[type.name] ?? type.name));

const isParagraph = (node?: Node) => node?.type.name === "paragraph";

function tagsOf(item: Node | Mark, stored: Stored | undefined): [open: string, close: string] {
  const { opened } = stored ?? {};
  const isAsOpened =
    opened &&
    tagOf(opened) === tagOf(item) &&
    EDITED.every((name) => opened.attrs[name] === item.attrs[name]);
  if (stored?.open && isAsOpened) return [stored.open, stored.close];
  if (item.type.name === "codeBlock") return ["<pre><code>", "</code></pre>"];
  const attributes = { ...stored?.attributes };
  for (const name of EDITED) {
    const value = item.attrs[name];
    if (value === 1) delete attributes[name];
    else if (value !== undefined && value !== null) attributes[name] = String(value);
  }
  const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${escapeAttribute(value)}"`);
  return [`<${tagOf(item)}${written.join("")}>`, "isLeaf" in item && item.isLeaf ? "" : `</${tagOf(item)}>`];
}

/** Stored marks nest as they did, and new ones go inside them. */
const nesting = (mark: Mark): number => mark.attrs.stored ?? Number.MAX_SAFE_INTEGER;

/** The content of a paragraph, a heading or a caption, as rich text has it. */
export function writeWords(node: Node): string {
  let html = "";
  const open: Mark[] = [];
  const moveTo = (marks: Mark[]) => {
    while (open.some((mark, depth) => !marks[depth]?.eq(mark))) {
      const mark = open.pop()!;
      html += tagsOf(mark, storedOf(mark))[1] || `</${tagOf(mark)}>`;
    }
    for (const mark of marks.slice(open.length)) {
      open.push(mark);
      html += tagsOf(mark, storedOf(mark))[0];
    }
  };
  for (const child of node.children) {
    moveTo(child.marks.toSorted((a, b) => nesting(a) - nesting(b)));
    const stored = storedOf(child);
    if (child.isText) html += escapeText(child.text!);
    else html += stored && child.type.name === "keptInline" ? stored.inner : tagsOf(child, stored)[0];
  }
  moveTo([]);
  return html;
}

/** The change alone is carried over to the stored words, which keep their own entities and line breaks. */
function editedWords(node: Node, stored: Stored | undefined): string {
  const edited = writeWords(node);
  const opened = stored?.opened as Node | undefined;
  if (!stored || opened?.type !== node.type) return edited;
  const asOpened = writeWords(opened);
  if (asOpened === stored.inner) return edited;
  const text = mergeWords(asOpened, edited, stored.inner);
  const within = node.type.spec.code ? "<pre>" : "";
  return isSameHtml(within + text, within + edited) ? text : edited;
}

const newGroup = (tag: string) => storedAt(store({ open: `<${tag}>`, close: `</${tag}>` }));
const [NEW_HEAD, NEW_BODY] = [newGroup("thead"), newGroup("tbody")];

/** A new row joins the `thead` or `tbody` of the nearest row of its own kind. */
function writeRows(table: Node): string {
  const isHead = (row: Node) => row.children.every((cell) => cell.type.name === "th");
  const rows = table.children;
  let [html, group] = ["", undefined as Stored | undefined];
  const moveTo = (next: Stored | undefined) => {
    if (next !== group)
      html += (group ? group.after + group.close : "") + (next ? next.before + next.open : "");
    group = next;
  };
  for (const [index, row] of rows.entries()) {
    const isKin = (other: Node) => storedOf(other) && isHead(other) === isHead(row);
    const model = storedOf(row)
      ? row
      : (rows.slice(0, index).findLast(isKin) ?? rows.slice(index).find(isKin));
    moveTo(model ? storedAt(model.attrs.group) : index === 0 && isHead(row) ? NEW_HEAD : NEW_BODY);
    html += (storedOf(row)?.before ?? "") + writeBlock(row, storedOf(row));
  }
  moveTo(undefined);
  return html;
}

const isUntouched = (node: Node, stored: Stored | undefined): stored is Stored & { opened: Node } =>
  stored?.opened !== undefined && node.eq(stored.opened as Node);

function writeBlock(node: Node, stored: Stored | undefined, caption = ""): string {
  const isTable = node.type.name === "table";
  if (node.type.name === "keptBlock") return storedOf(node)?.inner ?? "";
  // A table's bytes include its caption, which may have changed without it.
  if (!isTable && stored?.open && isUntouched(node, stored)) return bytesOf(stored);
  const [open, close] = tagsOf(node, stored);
  if (node.isTextblock) return open + editedWords(node, stored) + close;
  return (
    open +
    caption +
    (isTable ? writeRows(node) : writeBlocks(node, tagOf(node))) +
    (stored?.after ?? "") +
    close
  );
}

export function writeBlocks({ children }: Node, parent = ""): string {
  // Both halves of a split block have its number, which stays with the first.
  const ownStored = (index: number) =>
    children[index - 1]?.attrs.stored === children[index]!.attrs.stored
      ? undefined
      : storedOf(children[index]!);
  const hasWords = (index: number) => isParagraph(children[index]) && children[index]!.childCount > 0;
  /** Text goes without `p` tags where it was stored so, or is alone in a cell or an item, and runs into no other. */
  function isBare(index: number, stored: Stored | undefined): boolean {
    if (!isParagraph(children[index]) || stored?.open) return false;
    const neighbours = [index - 1, index + 1].filter(hasWords);
    if (stored?.parent === parent) return neighbours.every((other) => ownStored(other)?.open);
    return TIGHT.includes(parent) && neighbours.length === 0;
  }
  let [html, caption] = ["", ""];
  for (const [index, node] of children.entries()) {
    const stored = ownStored(index);
    const before = stored?.before ?? "";

    if (node.isTextblock && node.childCount === 0 && !isUntouched(node, stored)) html += before;
    else if (isBare(index, stored))
      html += before + (isUntouched(node, stored) ? stored.inner : editedWords(node, stored));
    else if (node.attrs.tag !== "caption") {
      html += before + writeBlock(node, stored, caption);
      caption = "";
    } else if (children[index + 1]?.type.name === "table") caption = before + writeBlock(node, stored);
    else html += `<p>${writeWords(node)}</p>`;
  }
  return html;
}
