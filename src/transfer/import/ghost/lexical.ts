import { escapeAttribute, escapeText } from "entities";
import * as z from "zod";
import { isImageAddress } from "../../../content/values/paths.ts";
import { figure, image } from "../markup/figure.ts";

const text = z.string().catch("");
const nodeSchema = z.object({
  type: text,
  text,
  tag: text,
  url: text,
  src: text,
  alt: text,
  caption: text,
  code: text,
  format: z.number().catch(0),
  get children() {
    return z.array(nodeSchema).default([]);
  },
});
type Node = z.output<typeof nodeSchema>;

/** The element for each bit of a text's `format`, from the lowest. */
const FORMATS = ["strong", "em", "s", "u", "code", "sub", "sup", "mark"];
const wrap = (name: string, html: string) => `<${name}>${html}</${name}>`;

const NODES = new Map<string, (node: Node, inner: string) => string>(
  Object.entries({
    root: (_, inner) => inner,
    text: (node) =>
      FORMATS.filter((_, bit) => node.format & (1 << bit)).reduce(
        (html, name) => wrap(name, html),
        escapeText(node.text),
      ),
    linebreak: () => "<br>",
    link: ({ url }, inner) => `<a href="${escapeAttribute(url)}">${inner}</a>`,
    paragraph: (_, inner) => inner && wrap("p", inner),
    heading: ({ tag }, inner) => wrap(/^h[1-6]$/.test(tag) ? tag : "h2", inner),
    quote: (_, inner) => wrap("blockquote", inner),
    list: ({ tag }, inner) => wrap(tag === "ol" ? "ol" : "ul", inner),
    listitem: (_, inner) => wrap("li", inner),
    horizontalrule: () => "<hr>",
    image: ({ src, alt, caption }) => figure(image(src, alt), caption),
    codeblock: ({ code }) => wrap("pre", wrap("code", escapeText(code))),
  } satisfies Record<string, (node: Node, inner: string) => string>),
);

/** The HTML for the ordinary parts of a document from Ghost's editor, and the kinds of card that it leaves out. */
export function fromLexical(json: unknown): { html: string; leftOut: string[] } {
  const leftOut = new Set<string>();
  const htmlOf = (node: Node): string => {
    const write = NODES.get(node.type.replace("extended-", ""));
    if (!write) leftOut.add(node.type);
    return write?.(node, node.children.map(htmlOf).join("")) ?? "";
  };
  try {
    return { html: htmlOf(nodeSchema.parse(JSON.parse(String(json)).root)), leftOut: [...leftOut] };
  } catch {
    return { html: "", leftOut: [] };
  }
}

/** All the words and addresses in a document, whichever cards hold them, as HTML to compare its page with. */
export function heldByLexical(json: unknown): string {
  const parts: string[] = [];
  const collect = (key: string, value: unknown) => {
    if (key === "type" && !/text$|^link$/.test(String(value))) parts.push(" ");
    if (!value || typeof value !== "string") return value;
    if (/^(?:text|code|title|heading)$/.test(key)) parts.push(escapeText(value));
    else if (/^(?:html|markdown|caption|content|\w+Text)$/.test(key)) parts.push(value);
    else if (key === "src" && isImageAddress(value)) parts.push(image(value, ""));
    else if (key === "src") parts.push(`<video src="${escapeAttribute(value)}"></video>`);
    else if (/^(?:url|buttonUrl)$/.test(key)) parts.push(`<a href="${escapeAttribute(value)}"></a>`);
    return value;
  };
  try {
    JSON.parse(String(json), collect);
  } catch {
    // `fromLexical` gives nothing for such a document either, and the import says so.
  }
  return parts.join("");
}
