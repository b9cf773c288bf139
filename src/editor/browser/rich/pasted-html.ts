// Word and Google Docs say bold, raised and "list item" in styles, which the editor's security policy ignores.
import { type ChildNode, type Element, isTag, isText } from "domhandler";
import { escapeAttribute, escapeText } from "entities/escape";
import { DomUtils, parseDocument } from "htmlparser2";

const STYLES = Object.entries({
  strong: /(?<!-)font-weight:\s*(bold|[6-9]00)/i,
  em: /(?<!-)font-style:\s*italic/i,
  s: /text-decoration[^;]*line-through/i,
  sup: /vertical-align:\s*super/i,
  sub: /vertical-align:\s*sub/i,
});
const UNREAD = ["head", "style", "script", "title", "xml", "svg", "template", "noscript"];
const ATTRIBUTES = ["href", "src", "alt", "start", "colspan", "rowspan"];

const isBullet = ({ attribs }: Element) => /mso-list:\s*ignore/i.test(attribs.style ?? "");
/** Google Docs writes an empty line as a `br` between blocks. */
const isSpacer = ({ attribs, prev }: Element) =>
  attribs.class === "Apple-interchange-newline" ||
  (prev !== null && isTag(prev) && /^(p|div|[uo]l|h\d)$/.test(prev.name));
const listLevel = (node: ChildNode) =>
  isTag(node) && node.name === "p"
    ? Number(/mso-list:\s*l\d+ level(\d)/i.exec(node.attribs.style ?? "")?.[1] ?? 0)
    : 0;

/** Plain HTML for what was copied, and how many pictures and players could not come along. */
export function cleanPastedHtml(pasted: string): { html: string; lost: number } {
  let lost = 0;

  function element(node: Element): string {
    const { name, attribs } = node;
    const { style = "", src = "" } = attribs;
    if (UNREAD.includes(name) || isBullet(node)) return "";
    // Word names its pictures by their place on the disk, which a page may not read.
    if (/^(iframe|video|audio)$/.test(name) || (name === "img" && !/^(https?:|data:image\/|\/)/i.test(src))) {
      lost++;
      return "";
    }
    if (name === "br") return isSpacer(node) ? "" : "<br>";
    let inner = children(node.children);
    if (name === "p" && !inner.replace(/&nbsp;|<br>/g, "").trim()) return "";
    if (/^(span|p|td)$/.test(name) && !/<(p|div|table|[uo]l)>/.test(inner))
      for (const [tag, pattern] of STYLES) if (pattern.test(style)) inner = `<${tag}>${inner}</${tag}>`;
    // Google Docs wraps all that is copied in a `b` that is not bold.
    if (name === "span" || name.includes(":") || (name === "b" && /(?<!-)font-weight:\s*normal/.test(style)))
      return inner;
    const kept = ATTRIBUTES.filter((key) => key in attribs).map(
      (key) => ` ${key}="${escapeAttribute(attribs[key]!)}"`,
    );
    const tag = name === "h1" ? "h2" : name;
    const caption = name === "table" ? /^\s*<caption>(.*?)<\/caption>/s.exec(inner) : null;
    const lead = caption ? `<div data-tag="caption">${caption[1]}</div>` : "";
    return `${lead}<${tag}${kept.join("")}>${inner.slice(caption?.[0].length)}</${tag}>`;
  }

  /** Word writes a list as paragraphs, each with its level and a typed bullet or number. */
  function children(nodes: ChildNode[]): string {
    let html = "";
    const lists: string[] = [];
    const closeTo = (level: number) => {
      while (lists.length > level) html += `</li></${lists.pop()}>`;
    };
    for (const node of nodes) {
      if (isText(node) && (lists.length === 0 || node.data.trim())) html += escapeText(node.data);
      if (!isTag(node)) continue;
      const level = listLevel(node);
      closeTo(level);
      if (level > lists.length) {
        const bullet = DomUtils.findOne(isBullet, node.children);
        lists.push(bullet && /^\s*\(?\w+[.)]/.test(DomUtils.textContent(bullet)) ? "ol" : "ul");
        html += `<${lists.at(-1)}><li>`;
      } else if (level) html += "</li><li>";
      html += element(node);
    }
    closeTo(0);
    return html;
  }

  const html = children(parseDocument(pasted).children);
  return { html, lost };
}
