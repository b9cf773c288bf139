// Stored HTML is untrusted, so it never meets the browser's parser: only words and known structure are taken from it.
import type { Attrs, Mark, Node, Schema } from "@tiptap/pm/model";
import { type ChildNode, type Element, isComment, isTag, isText } from "domhandler";
import { endOf, innerEnd, parseWithPlaces, startOf } from "../../../html/places.ts";
import { isSameHtml } from "../../../html/same-html.ts";
import { LINES, SPANS, WRAPPERS } from "./schema.ts";
import { store, type Stored, storedAt } from "./stored.ts";
import { spanOf } from "./tables.ts";
import { writeWords } from "./write.ts";

const MARKS = new Map(
  Object.entries({
    strong: "bold",
    b: "bold",
    em: "italic",
    i: "italic",
    u: "underline",
    s: "strike",
    del: "strike",
    strike: "strike",
    code: "code",
    sub: "sub",
    sup: "sup",
  }),
);
const BLOCKS = new Map(
  Object.entries({
    p: "paragraph",
    blockquote: "blockquote",
    pre: "codeBlock",
    hr: "horizontalRule",
    ul: "bulletList",
    ol: "orderedList",
    li: "listItem",
    table: "table",
    tr: "row",
    td: "td",
    th: "th",
  }),
);
const ROW_GROUPS = ["thead", "tbody", "tfoot"];
const WITHIN_LINES = new Set([...MARKS.keys(), ...SPANS, "img", "br", "wbr", "ruby", "bdo"]);

const isInline = (node: ChildNode) => !isTag(node) || WITHIN_LINES.has(node.name);
const isGap = (node: ChildNode) =>
  isComment(node) ||
  (isText(node) && !/[^ \t\r\n]/.test(node.data)) ||
  (isTag(node) && /^col(group)?$/.test(node.name));

function kindOf({ name, attribs }: Element): [type: string, attrs?: Attrs] {
  if (/^h[1-6]$/.test(name)) return ["heading", { level: Number(name[1]) }];
  if (WRAPPERS.includes(name)) return ["wrapper", { tag: name }];
  if (LINES.includes(name)) return ["line", { tag: name }];
  const { start, colspan, rowspan } = attribs;
  const attrs = { start: Number(start) || 1, colspan: spanOf(colspan), rowspan: spanOf(rowspan) };
  return [BLOCKS.get(name) ?? "keptBlock", attrs];
}

/** Reads a section. Whatever would not be written back the same becomes a kept block, as small as can be. */
export function readSection(html: string, schema: Schema): { doc: Node; after: string } {
  function partsOf(element: Element, end: number) {
    const [start, to] = [startOf(html, element), innerEnd(html, element, end)];
    const from = element.firstChild ? startOf(html, element.firstChild) : to;
    const [open, inner, close] = [html.slice(start, from), html.slice(from, to), html.slice(to, end)];
    return { open, inner, close, attributes: element.attribs, to };
  }

  function create(type: string, attrs: Attrs | undefined, parts: Partial<Stored>, content: Node[] = []) {
    const stored = store(parts);
    return (storedAt(stored)!.opened = schema.nodes[type]!.create({ ...attrs, stored }, content));
  }

  function markOf({ name, attribs: { href } }: Element, parts: Partial<Stored>): Mark | undefined {
    const type = name === "a" && href ? "link" : SPANS.includes(name) ? "span" : MARKS.get(name);
    if (!type) return undefined;
    const stored = store(parts);
    return (storedAt(stored)!.opened = schema.marks[type]!.create({ href, tag: name, stored }));
  }

  function inline(nodes: ChildNode[], endOfParent: number, marks: readonly Mark[]): Node[] {
    return nodes.flatMap((node) => {
      const end = endOf(html, node, endOfParent);
      if (isText(node)) {
        let text = node.data.replace(/[ \t\r\n]+/g, " ");
        const isFirst = marks.length === 0 && node === nodes[0];
        if (isFirst || (node.prev && isTag(node.prev) && node.prev.name === "br"))
          text = text.replace(/^ /, "");
        if (marks.length === 0 && node === nodes.at(-1)) text = text.replace(/ $/, "");
        return text ? schema.text(text, marks) : [];
      }
      if (isTag(node)) {
        const { src, alt } = node.attribs;
        const parts = partsOf(node, end);
        if (node.name === "br") return create("hardBreak", {}, parts).mark(marks);
        if (node.name === "img" && src) return create("image", { src, alt }, parts).mark(marks);
        const inside = node.firstChild && markOf(node, parts)?.addToSet(marks);
        if (inside && inside.length > marks.length) return inline(node.children, parts.to, inside);
      }
      return create("keptInline", {}, { inner: html.slice(startOf(html, node), end) }).mark(marks);
    });
  }

  function textBlock(
    type: string,
    attrs: Attrs | undefined,
    parts: Partial<Stored>,
    nodes: ChildNode[],
    end: number,
  ) {
    const node = create(type, attrs, parts, inline(nodes, end, []));
    const isOnlyKept =
      node.childCount > 0 && node.children.every((child) => child.type.name === "keptInline");
    return !isOnlyKept && isSameHtml(writeWords(node), parts.inner ?? "") ? node : undefined;
  }

  function codeBlock(pre: Element, end: number, place: Partial<Stored>) {
    const outer = partsOf(pre, end);
    const [only, ...others] = pre.children;
    const code = only && others.length === 0 && isTag(only) && only.name === "code" ? only : undefined;
    const { children } = code ?? pre;
    if (!children.every(isText)) return undefined;
    const { open, inner, close } = code ? partsOf(code, outer.to) : { ...outer, open: "", close: "" };
    const text = children.map(({ data }) => data).join("");
    const parts = { ...place, open: outer.open + open, inner, close: close + outer.close };
    return create("codeBlock", {}, parts, text ? [schema.text(text)] : []);
  }

  /** The nodes for one element: none if it must be kept, and two for a table and its caption. */
  function block(element: Element, end: number, place: Partial<Stored>, group?: number): Node[] {
    const [type, attrs] = kindOf(element);
    const parts = { ...partsOf(element, end), ...place };
    const nodeType = schema.nodes[type]!;
    if (type === "keptBlock") return [];
    if (nodeType.isLeaf) return [create(type, attrs, parts)];
    if (nodeType.isTextblock) {
      const node =
        type === "codeBlock"
          ? codeBlock(element, end, place)
          : textBlock(type, attrs, parts, element.children, parts.to);
      return node ? [node] : [];
    }
    const { content, after } = blocks(element.children, parts.to, element.name);
    const caption = type === "table" && content[0]?.attrs.tag === "caption" ? content.splice(0, 1) : [];
    const needsParagraph = type === "listItem" ? content[0]?.type.name !== "paragraph" : content.length === 0;
    if (needsParagraph) content.unshift(schema.node("paragraph"));
    const node = create(type, { ...attrs, group }, { ...parts, after }, content);
    return nodeType.validContent(node.content) ? [...caption, node] : [];
  }

  function blocks(nodes: ChildNode[], endOfParent: number, parent: string, group?: number, lead = "") {
    const content: Node[] = [];
    let before = lead;
    for (let index = 0; index < nodes.length; index++) {
      const [first, from] = [nodes[index]!, index];
      // Text that stands in no paragraph runs up to the next block.
      if (!isGap(first) && isInline(first)) while (nodes[index + 1] && isInline(nodes[index + 1]!)) index++;
      const end = endOf(html, nodes[index]!, endOfParent);
      const inner = html.slice(startOf(html, first), end);
      if (isGap(first)) {
        before += inner;
        continue;
      }
      const place = { before, parent };
      const read = isInline(first)
        ? (textBlock("paragraph", {}, { ...place, inner }, nodes.slice(from, index + 1), end) ?? [])
        : parent === "table" && ROW_GROUPS.includes((first as Element).name)
          ? rowGroup(first as Element, end, place)
          : block(first as Element, end, place, group);
      const found = [read].flat();
      content.push(...(found.length > 0 ? found : [create("keptBlock", {}, { ...place, inner })]));
      before = "";
    }
    return { content, after: before };
  }

  function rowGroup(element: Element, end: number, place: Partial<Stored>): Node[] {
    const parts = partsOf(element, end);
    const group = store({ ...parts, ...place });
    const { content, after } = blocks(element.children, parts.to, element.name, group);
    storedAt(group)!.after = after;
    return content;
  }

  const nodes = parseWithPlaces(html);
  // A closing tag that closes nothing makes no node, but its bytes stay too.
  const lead = html.slice(0, nodes[0] && startOf(html, nodes[0]));
  const { content, after } = blocks(nodes, html.length, "", undefined, lead);
  return {
    doc: schema.topNodeType.create(null, content.length > 0 ? content : schema.node("paragraph")),
    after,
  };
}
