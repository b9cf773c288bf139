import { decodeHTML, decodeHTMLAttribute, decodeHTMLStrict } from "entities/decode";
import { type Handler, Parser } from "htmlparser2";
import { HIDDEN_ELEMENTS } from "./sanitise.ts";

const names = (list: string) => new Set(list.split(" "));
const INLINE = names(
  "a abbr b bdi bdo big cite code del dfn em font i ins kbd mark q s samp small span strike strong sub sup time tt u var wbr",
);
const CODE = names("code pre kbd samp tt");
const PLAYERS = names("iframe video audio source");

/** What a reader gets from some HTML. */
export interface Reading {
  text: string;
  /** The same words, with a mark in the place of each piece of code. */
  prose: string;
  /** The `alt` and `title` texts. */
  labels: string[];
  /** The addresses of its images, of its videos and sounds, of its links, and of those with `rel="sponsored"`. */
  images: string[];
  embeds: string[];
  links: string[];
  sponsored: string[];
  tables: number;
}

export function readHtml(html: string): Reading {
  const found: Reading = {
    text: "",
    prose: "",
    labels: [],
    images: [],
    embeds: [],
    links: [],
    sponsored: [],
    tables: 0,
  };
  let [text, prose, hidden, code] = ["", "", 0, 0];
  const add = (words: string) => {
    text += words;
    if (!code) prose += words;
  };
  const boundary = (name: string, step: number) => {
    if (HIDDEN_ELEMENTS.includes(name)) hidden += step;
    if (CODE.has(name)) {
      code += step;
      if (step > 0) prose += "\ufffc";
    }
    if (!INLINE.has(name)) add(" ");
  };
  const reader: Partial<Handler> = {
    onopentag(name, { src, href, rel, alt, title, class: classes }) {
      boundary(name, 1);
      if (hidden) return;
      if (alt && name === "img") found.labels.push(decodeHTMLAttribute(alt));
      if (title) found.labels.push(decodeHTMLAttribute(title));
      if (src && name === "img") found.images.push(decodeHTMLAttribute(src));
      if (src && PLAYERS.has(name)) found.embeds.push(decodeHTMLAttribute(src));
      if (href && classes === "embed") found.embeds.push(decodeHTMLAttribute(href));
      if (href && name === "a") found.links.push(decodeHTMLAttribute(href));
      if (href && rel && /\bsponsored\b/i.test(rel)) found.sponsored.push(decodeHTMLAttribute(href));
      if (name === "table") found.tables++;
    },
    onclosetag: (name) => boundary(name, -1),
    ontext(words) {
      if (!hidden) add(decodeHTML(words));
    },
  };
  // The parser is twice as fast when it need not look for entities.
  new Parser(reader, { decodeEntities: false }).end(html);
  found.text = collapseSpaces(text);
  found.prose = prose === text ? found.text : collapseSpaces(prose);
  return found;
}

export const collapseSpaces = (text: string): string => text.replace(/\s{2,}|[^\S ]/g, " ").trim();

/**
 * Plain text that its sender escaped as if it were HTML, as in `Peas &amp; beans`. A text that also has a bare `&`
 * or `<` was not escaped, and means what it says.
 */
export function unescaped(text: string): string {
  if (!text.includes("&") || /<|&(?!#?\w+;)/.test(text)) return text;
  const decoded = decodeHTMLStrict(text);
  return decodeHTMLStrict(decoded) === decoded ? decoded : text;
}

/** Cuts at a word where there is one, and never inside a character. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const space = text.lastIndexOf(" ", length);
  const kept = text.slice(0, space > length / 2 ? space : length);
  return `${kept.replace(/[\p{Surrogate},;:.]$/u, "")}…`;
}
