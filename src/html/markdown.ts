import { createRequire } from "node:module";
import type Turndown from "turndown";

/** Text that stays text in Markdown, whatever characters it holds. */
const escapeMarkdown = (text: string): string =>
  text
    .replace(/[\\`*_[\]<~]|&(?=#?\w+;)|\{(?=[{%])/g, "\\$&")
    .replace(/^( *)([#>+=-])/gm, "$1\\$2")
    .replace(/^( *\d+)([.)])(?=\s|$)/gm, "$1\\$2");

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
  hasAttribute(name: string): boolean;
}

/** A blank line would end the HTML, and what follows would be read as Markdown. */
const withoutBlankLines = (html: string) => html.replace(/\n(?=[ \t]*\n)/g, "&#10;");

/** Turndown takes quadratic time on a long run of tags and spaces, and on a long list. */
const isTooSlowToConvert = (html: string) =>
  /(?<!\s)\s{500}/.test(html.replace(/<[^<>]*>/g, " ")) || html.split("<li", 5001).length > 5000;

let converter: Turndown | undefined;

/** Built on first use: it brings a whole DOM with it, and most servers never need one. */
function createConverter(): Turndown {
  const Converter: typeof Turndown = createRequire(import.meta.url)("turndown");
  const asHtml = (_content: string, node: unknown) => {
    const { outerHTML, isBlock } = node as Element;
    const html = withoutBlankLines(outerHTML);
    return isBlock ? `\n\n${html}\n\n` : html;
  };
  const service = new Converter({
    headingStyle: "atx",
    codeBlockStyle: "fenced",
    bulletListMarker: "-",
    emDelimiter: "*",
  });
  service.escape = escapeMarkdown;
  return service
    .addRule("html", {
      filter: (node: Element) =>
        KEPT_ELEMENTS.includes(node.localName) || KEPT_ATTRIBUTES.some((name) => node.hasAttribute(name)),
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
