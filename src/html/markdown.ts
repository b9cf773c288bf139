import { createRequire } from "node:module";
import type Turndown from "turndown";
import { exceededLimit } from "./limits.ts";

/** Text that stays text in Markdown, whatever characters it holds. */
const escapeMarkdown = (text: string): string =>
  text
    .replace(/[\\`*_[\]<~]|&(?=#?\w+;)|\{(?=[{%])/g, "\\$&")
    .replace(/^( *)([#>+=-])/gm, "$1\\$2")
    .replace(/^( *\d+)([.)])(?=\s|$)/gm, "$1\\$2");

/** A formula stays as it is, unless a reader that knows no formulas could find a tag, link or template in it. */
const escapeAroundFormulas = (text: string): string =>
  text
    .split(/(\$\$[^$\n]+\$\$)/)
    .map((part, index) => (index % 2 && !/<\S|`|\][([:]|\{[{%]/.test(part) ? part : escapeMarkdown(part)))
    .join("");

export const markdownLine = (text: string): string => escapeMarkdown(text.replace(/\s+/g, " ").trim());

export const markdownLink = (text: string, url: string): string =>
  `[${markdownLine(text)}](${url.replace(/[()<>\\ ]/g, (character) => `%${character.charCodeAt(0).toString(16)}`)})`;

/** Markdown has no syntax for these, so they stay HTML. */
const KEPT_ELEMENTS = "table iframe video audio details dl figure sub sup del ins mark kbd abbr ruby".split(
  " ",
);
const KEPT_ATTRIBUTES = ["id", "lang", "dir"];

interface Element {
  localName: string;
  outerHTML: string;
  isBlock: boolean;
  firstElementChild: unknown;
  hasAttribute(name: string): boolean;
}

/** A blank line would end the HTML, and what follows would be read as Markdown. */
const withoutBlankLines = (html: string) => html.replace(/\n(?=[ \t]*\n)/g, "&#10;");

/** Between tags that stand within a line, Markdown is still read. A character reference is never markup. */
const withInertText = (html: string) =>
  html
    .replace(/<(?:"[^"]*"|[^">])*>|[\\`*_[\]~{|]/g, (found) =>
      found.length > 1 ? found : `&#${found.charCodeAt(0)};`,
    )
    .replaceAll("\n", "&#10;");

function asHtml(_content: string, node: unknown): string {
  const { outerHTML, isBlock, localName } = node as Element;
  // Turndown and CommonMark disagree on whether these two begin a block of HTML.
  const beginsBlock = localName === "details" || (isBlock && localName !== "audio");
  const html = beginsBlock ? withoutBlankLines(outerHTML) : withInertText(outerHTML);
  return isBlock || beginsBlock ? `\n\n${html}\n\n` : html;
}

const LONG_SPACE = /(?<!\s)\s{500}/;
const DEEPEST_CONVERTED = 24;

/** Turndown takes quadratic time on a long run of tags and spaces, even in an attribute, on a long list and on depth. */
const isTooSlowToConvert = (html: string) =>
  LONG_SPACE.test(html) ||
  LONG_SPACE.test(html.replace(/<[^<>]*>/g, " ")) ||
  html.split("<li", 5001).length > 5000 ||
  exceededLimit([html], DEEPEST_CONVERTED) !== undefined;

let converter: Turndown | undefined;

/** Built on first use: it brings a whole DOM with it, and most servers never need one. */
function createConverter(): Turndown {
  const Converter: typeof Turndown = createRequire(import.meta.url)("turndown");
  const service = new Converter({
    headingStyle: "atx",
    codeBlockStyle: "fenced",
    bulletListMarker: "-",
    emDelimiter: "*",
  });
  service.escape = escapeAroundFormulas;
  return service
    .addRule("html", {
      filter: (node: Element) =>
        KEPT_ELEMENTS.includes(node.localName) || KEPT_ATTRIBUTES.some((name) => node.hasAttribute(name)),
      replacement: asHtml,
    })
    .addRule("code with markup", {
      filter: (node: Element) => node.localName === "code" && Boolean(node.firstElementChild),
      replacement: asHtml,
    })
    .addRule("bare pre", {
      filter: (node) => node.localName === "pre" && node.firstChild?.nodeName !== "CODE",
      replacement: asHtml,
    });
}

/** For HTML that has been sanitised. */
export const toMarkdown = (html: string): string =>
  isTooSlowToConvert(html)
    ? `<div>${withoutBlankLines(html)}</div>`
    : (converter ??= createConverter()).turndown(html);
