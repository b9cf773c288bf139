import { escapeUTF8 } from "entities";
import { DomUtils, ElementType, parseDocument } from "htmlparser2";
import type { Finding } from "../../content/articles/review.ts";

type Document = ReturnType<typeof parseDocument>;
type Numbered = Finding & { number: number };

const MOST_MARKS = 200;

/** White space is loose, since a check reads plain text and the page has markup between its words. */
function patternOf({ found }: Finding): RegExp {
  const words = found
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\s+/g, "\\s*");
  return new RegExp(words, "gi");
}

const markOf = ({ number, message }: Numbered, text: string) =>
  `<mark data-finding="${number}" title="${escapeUTF8(message)}">${escapeUTF8(text)}</mark>`;

/** Wraps the words of each finding in `<mark>`, even across tags. A finding about an address marks its link. */
export function markFindings(document: Document, findings: Numbered[]): void {
  const [root] = ["main", "body"].flatMap((name) => DomUtils.getElementsByTagName(name, document));
  const withWords = findings.filter(({ found }) => found.trim());
  if (!root || withWords.length === 0) return;

  let whole = "";
  const texts = DomUtils.getElementsByTagType(ElementType.Text, root).map((node) => {
    const [start, text] = [whole.length, DomUtils.textContent(node)];
    whole += text;
    return { node, start, end: whole.length };
  });
  const hits = withWords.flatMap((finding) => {
    const inText = Array.from(whole.matchAll(patternOf(finding)), ({ index, 0: words }) => ({
      start: index,
      end: index + words.length,
    }));
    const inLinks = texts.filter(
      ({ node: { parent } }) => parent && "attribs" in parent && parent.attribs.href?.includes(finding.found),
    );
    return (inText.length > 0 ? inText : inLinks)
      .slice(0, MOST_MARKS)
      .map(({ start, end }) => ({ start, end, finding }));
  });
  hits.sort((a, b) => a.start - b.start);

  for (const { node, start, end } of texts) {
    let [html, done] = ["", start];
    for (const hit of hits) {
      const [from, to] = [Math.max(hit.start, done), Math.min(hit.end, end)];
      if (from >= to || !whole.slice(from, to).trim()) continue;
      html += escapeUTF8(whole.slice(done, from)) + markOf(hit.finding, whole.slice(from, to));
      done = to;
    }
    if (!html) continue;
    const { children } = parseDocument(html + escapeUTF8(whole.slice(done, end)));
    for (const piece of children.slice()) DomUtils.prepend(node, piece);
    DomUtils.removeElement(node);
  }
}
