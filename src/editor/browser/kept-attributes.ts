// Tiptap drops attributes that it does not know. They are swapped for a number while editing, then put back.
import { Extension } from "@tiptap/core";
import { escapeAttribute } from "entities/escape";
import { Parser } from "htmlparser2";

/** Random, so that no text, and nothing pasted from another page, can pass for it. */
const MARKER = `data-kept-${Math.random().toString(36).slice(2)}`;
const kept: string[] = [];

/** The attributes that rich text itself reads and writes. */
const isModelled = (element: string, attribute: string) =>
  /^(a href|img (src|alt)|ol start|code class)$/.test(`${element} ${attribute}`);

export const KeptAttributes = Extension.create({
  addGlobalAttributes: () => [
    {
      types:
        "paragraph heading blockquote codeBlock horizontalRule bulletList orderedList listItem image link bold italic".split(
          " ",
        ),
      attributes: { [MARKER]: { default: null, keepOnSplit: false } },
    },
  ],
});

/** Pairs the elements by their order. Where the sanitiser has dropped one, the section opens as source anyway. */
export function setAttributesAside(sanitised: string, original: string): string {
  const markers: string[] = [];
  new Parser({
    onopentag(element, attributes) {
      const others = Object.entries(attributes).filter(([name]) => !isModelled(element, name));
      const written = others.map(([name, value]) => ` ${name}="${escapeAttribute(value)}"`).join("");
      markers.push(written && ` ${MARKER}="${kept.push(written) - 1}"`);
    },
  }).end(original);
  let index = 0;
  return sanitised.replace(/<(\w+)([^>]*)>/g, (_, element: string, attributes: string) => {
    const modelled = attributes.replace(/ ([\w-]+)(="[^"]*")?/g, (all, name: string) =>
      isModelled(element, name) ? all : "",
    );
    return `<${element}${markers[index++] ?? ""}${modelled}>`;
  });
}

export const putAttributesBack = (html: string): string =>
  html.replace(new RegExp(` ${MARKER}="(\\d+)"`, "g"), (_, number: string) => kept[Number(number)] ?? "");
