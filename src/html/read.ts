import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import { type Handler, Parser } from "htmlparser2";
import { HIDDEN_ELEMENTS } from "./sanitise.ts";

const INLINE = new Set(
  "a abbr b bdi cite code del em i ins kbd mark q s small span strong sub sup time u".split(" "),
);

/** What a reader gets from some HTML: its words, and the addresses of its images. */
export function readHtml(html: string): { text: string; images: string[] } {
  let text = "";
  let hidden = 0;
  const images: string[] = [];
  const boundary = (name: string, step: number) => {
    if (HIDDEN_ELEMENTS.includes(name)) hidden += step;
    if (!INLINE.has(name)) text += " ";
  };
  const reader: Partial<Handler> = {
    onopentag(name, { src }) {
      boundary(name, 1);
      if (name === "img" && src && !hidden) images.push(decodeHTMLAttribute(src));
    },
    onclosetag: (name) => boundary(name, -1),
    ontext(words) {
      if (!hidden) text += decodeHTML(words);
    },
  };
  // The parser is twice as fast when it need not look for entities.
  new Parser(reader, { decodeEntities: false }).end(html);
  return { text: collapseSpaces(text), images };
}

export const collapseSpaces = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, " ").trim();

/** Cuts at a word where there is one, and never inside a character. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const space = text.lastIndexOf(" ", length);
  const kept = text.slice(0, space > length / 2 ? space : length);
  return `${kept.replace(/[\p{Surrogate},;:.]$/u, "")}…`;
}
