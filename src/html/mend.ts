// Old blogs and other editors write HTML that relies on their own scripts and stylesheets. This turns it into
// what their readers saw. It makes nothing safe: the sanitiser runs after it.
import { type ChildNode as Node, Element, isTag, isText } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";
import { shownFrame } from "./frames.ts";
import { isHidden } from "./hidden.ts";
import { addressOf, isPlaceholder } from "./lazy.ts";
import { collapseSpaces } from "./read.ts";
import { HIDDEN_ELEMENTS } from "./sanitise.ts";

/** Most bodies have none of these elements and none of these words in a tag, and are not parsed. */
const MAY_NEED_MENDING =
  /<(?:iframe|object|embed|noscript|script|video|audio)|<[a-z][^<>]*(?:hidden|none|srcset|data-|kg-|controls|background)/i;

/** Ghost's toggle card opens by a script. These elements do so by themselves. */
const TOGGLE_PARTS: [RegExp, string][] = [
  [/kg-toggle-card(?!-)/, "details"],
  [/kg-toggle-heading(?!-)/, "summary"],
  [/kg-toggle-heading-text/, "span"],
];

/** A tracker is a picture or a frame that is too small to see. */
const isTracker = ({ attribs: { width = "", height = "", style = "" } }: Element) =>
  [width, height].some((size) => /^[01](?:px)?$/.test(size)) ||
  /(?:^|;)\s*(?:width|height)\s*:\s*[01](?:px)?\s*(?:;|$)/.test(style);

const isMedium = ({ name }: Element) => name === "img" || name === "iframe";
const isUnread = ({ name }: Element) => HIDDEN_ELEMENTS.includes(name);

/** With a `title`, a heading that opens the HTML and only repeats that title is left out. */
export function mend(html: string, title?: string): string {
  const mayRepeatTitle = title && /<h[12]/i.test(html);
  if (!mayRepeatTitle && !MAY_NEED_MENDING.test(html)) return html;
  const { children } = parseDocument(html);
  const nodes = mendAll(children, new Set(addressesIn(children)));
  if (mayRepeatTitle) dropTitle(nodes, title);
  return DomUtils.getOuterHTML(nodes, { encodeEntities: "utf8" });
}

const addressesIn = (nodes: Node[]): (string | undefined)[] =>
  nodes
    .filter(isTag)
    .filter((node) => !isUnread(node) && !isHidden(node))
    .flatMap((node) => (isMedium(node) ? addressOf(node) : addressesIn(node.children)));

/** `shown` has the addresses of the pictures and frames that show with no help from a `noscript`. */
function mendAll(nodes: Node[], shown: Set<string | undefined>): Node[] {
  return nodes.flatMap((node): Node | Node[] => {
    if (!isTag(node)) return node;
    if (isHidden(node)) return [];
    switch (node.name) {
      case "noscript":
        return mendAll(mediaOnlyIn(node, shown), shown);
      case "img":
        return shownImage(node);
      case "iframe":
      case "embed":
      case "script":
        return isTracker(node) ? [] : shownFrame(node);
      case "object":
        return node.attribs.data && !isTracker(node) ? shownFrame(node) : mendAll(node.children, shown);
      case "video":
      case "audio":
        return shownPlayer(node);
      default:
        node.children = [...coverPicture(node), ...mendAll(node.children, shown)];
        node.name = TOGGLE_PARTS.find(([part]) => part.test(node.attribs.class ?? ""))?.[1] ?? node.name;
        return node;
    }
  });
}

/** A lazy picture often has a twin in a `noscript`, at the same address or, right after it, at another size. */
function mediaOnlyIn(noscript: Element, shown: Set<string | undefined>): Element[] {
  const before = DomUtils.prevElementSibling(noscript);
  const followsTwin =
    before && isMedium(before) && shown.has(addressOf(before)) && "data-src" in before.attribs;
  return DomUtils.findAll(isMedium, followsTwin ? [] : noscript.children).filter(
    (medium) => !isTracker(medium) && !shown.has(addressOf(medium)),
  );
}

function shownImage(image: Element): Element[] {
  const src = addressOf(image);
  if (!src || (isPlaceholder(src) && DomUtils.nextElementSibling(image)?.name === "noscript")) return [];
  // A size of one pixel was the placeholder's.
  const size = src !== image.attribs.src && isTracker(image) && { width: "", height: "" };
  return [new Element("img", { ...image.attribs, ...size, src })];
}

/** WordPress's cover block has its picture as a background, in a style that the sanitiser drops. */
function coverPicture({ attribs: { class: classes, style = "" } }: Element): Element[] {
  const src =
    classes?.includes("wp-block-cover") && /background-image:\s*url\(["']?([^"'()]+)/.exec(style)?.[1];
  return src ? [new Element("img", { src })] : [];
}

/** What else is in a player is for browsers that cannot play it, so nobody reads it. */
function shownPlayer(player: Element): Element {
  const sources = DomUtils.getElementsByTagName("source", player);
  for (const { attribs } of [player, ...sources]) attribs.src ||= attribs["data-src"] ?? "";
  if (player.attribs.poster?.includes("spacergif.org")) delete player.attribs.poster;
  player.children = sources;
  return player;
}

function dropTitle(nodes: Node[], title: string): void {
  const wordsOf = (text: string) => collapseSpaces(text).toLowerCase();
  const first = firstWords(nodes);
  if (!first || !isTag(first) || wordsOf(DomUtils.textContent(first)) !== wordsOf(title)) return;
  // Its id and its pictures stay, since a link may lead to the one and a reader would miss the others.
  const { id } = first.attribs;
  Object.assign(first, {
    name: "span",
    attribs: id ? { id } : {},
    children: DomUtils.findAll(isMedium, first.children),
  });
}

/** The first text or main heading, however deeply it is wrapped. */
function firstWords(nodes: Node[]): Node | undefined {
  for (const node of nodes) {
    if (isText(node) && node.data.trim()) return node;
    if (!isTag(node) || isUnread(node)) continue;
    const found = /^h[12]$/.test(node.name) ? node : firstWords(node.children);
    if (found) return found;
  }
  return undefined;
}
