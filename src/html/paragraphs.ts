import { type ChildNode, isComment, isTag, isText } from "domhandler";
import { endOf, innerEnd, parseWithPlaces, startOf } from "./places.ts";

const BLOCKS =
  /^(p|div|h[1-6]|[uod]l|table|blockquote|pre|figure|hr|address|form|section|aside|article|details|iframe|video|audio|script|style)$/;
const HOLD_PARAGRAPHS = /^(blockquote|div|section|article|aside)$/;

/** WordPress's classic editor stores a paragraph as a blank line, and a line break as a newline. */
export const withParagraphs = (html: string): string =>
  paragraphsOf(html, parseWithPlaces(html), html.length);

function paragraphsOf(html: string, nodes: ChildNode[], end: number): string {
  const blocks: string[] = [];
  let run = "";
  const endParagraph = () => {
    const text = run
      .replace(/^(\s|<br>)+/, "")
      .trimEnd()
      .replace(/<br>$/, "");
    if (text) blocks.push(`<p>${text}</p>`);
    run = "";
  };
  for (const node of nodes) {
    const source = html.slice(startOf(html, node), endOf(html, node, end));
    if (isText(node)) {
      const followsBreak = node.prev && isTag(node.prev) && node.prev.name === "br";
      for (const [index, part] of source.split(/\n[ \t]*\n/).entries()) {
        if (index > 0) endParagraph();
        run += part.replace(/\n/g, (newline, at: number) => (at === 0 && followsBreak ? newline : "<br>\n"));
      }
    } else if (isTag(node) && BLOCKS.test(node.name)) {
      endParagraph();
      const [first] = node.children;
      const splits = first && HOLD_PARAGRAPHS.test(node.name) && /\n[ \t]*\n/.test(source);
      if (splits) {
        const inner = paragraphsOf(html, node.children, innerEnd(html, node, endOf(html, node, end)));
        blocks.push(`${html.slice(startOf(html, node), startOf(html, first))}${inner}</${node.name}>`);
      } else blocks.push(source);
    } else if (!isComment(node)) {
      run += source;
    }
  }
  endParagraph();
  return blocks.join("\n");
}
