// What a source holds and what a page shows, in one form, so that the two can be compared.
import { escapeAttribute } from "entities/escape";
import { Parser } from "htmlparser2";
import { mend } from "../../html/mend.ts";
import { type Reading, readHtml } from "../../html/read.ts";
import { sanitise } from "../../html/sanitise.ts";
import { oncePerCopy, readBodies } from "../articles/plain-text.ts";
import { type Copy, headline } from "../articles/text.ts";
import { each, type Found } from "./loss.ts";
import { picturesInShortcodes, withoutTemplateCode } from "./template-code.ts";

export type Holdings = Pick<Reading, "text" | "prose" | "links" | "images" | "embeds">;

/** What a visitor of the old site got. Hidden elements and trackers were nothing to them, so mending comes first. */
export function heldBySource(html: string): Holdings {
  const reading = readHtml(mend(html));
  return {
    ...reading,
    // An address on a line of its own becomes a player.
    text: withoutTemplateCode(reading.text).replace(/https?:\/\/\S+/g, " "),
    images: [...reading.images, ...picturesInShortcodes(reading.prose)],
  };
}

/** What a copy holds before it is sanitised. The indexes have read its bodies already. */
export const heldByCopy = oncePerCopy((copy): Holdings => {
  const bodies = readBodies(copy);
  const joined = (part: "text" | "prose") =>
    [headline(copy), ...copy.sections.flatMap(({ heading }, index) => [heading, bodies[index]![part]])].join(
      " ",
    );
  return {
    text: joined("text"),
    prose: joined("prose"),
    links: bodies.flatMap(({ links }) => links),
    images: bodies.flatMap(({ images }) => images),
    embeds: bodies.flatMap(({ embeds }) => embeds),
  };
});

/** Sanitising is slow, so it is asked only about addresses with an unusual scheme. */
const allowed = (addresses: string[], opening: string) =>
  addresses.filter(
    (address) =>
      /^https?:|^[^:]*(?:[/?#]|$)/i.test(address) ||
      sanitise(`${opening}="${escapeAttribute(address)}">`).includes(`${opening}="`),
  );

export const shownOnPage = oncePerCopy((copy: Copy): Holdings => {
  const held = heldByCopy(copy);
  return {
    ...held,
    links: allowed(held.links, "<a href"),
    images: allowed(held.images, "<img src"),
    embeds: allowed(held.embeds, "<video src"),
  };
});

const MAY_HOLD_MORE = /<(?:script|form|canvas|math|text)\b|url\(|\/-->/i;
const BACKGROUND = /background(?:-image)?\s*:[^;]{0,100}?url\(\s*["']?([^"')]+)/i;
/** A block with no content of its own, other than one that only divides a page. */
const FILLED_BLOCK = /^ wp:(?!(?:spacer|separator|more|nextpage) )([\w/-]+) .*\/$/s;

/** What some HTML holds that no page shows, and the pictures that it has as backgrounds. */
export function neverShownIn(html: string): { found: Found[]; backgrounds: string[] } {
  const found: Found[] = [];
  const backgrounds: string[] = [];
  if (!MAY_HOLD_MORE.test(html)) return { found, backgrounds };
  new Parser({
    onopentag(name, { src = "", action = "", type = "", style = "" }) {
      // A script of data shows nothing, and a gist becomes a link.
      if (name === "script" && !/json|math/.test(type) && !src.includes("//gist.github.com/"))
        found.push({ kind: "script", what: src });
      if (name === "form") found.push({ kind: "form", what: action });
      // An svg with no text in it is most often an icon.
      if (/^(?:canvas|math|text)$/.test(name))
        found.push({ kind: "element", what: name === "text" ? "svg" : name });
      if (name !== "video") backgrounds.push(...(BACKGROUND.exec(style)?.slice(1) ?? []));
    },
    oncomment: (comment) => void found.push(...each("block", FILLED_BLOCK.exec(comment)?.slice(1) ?? [])),
  }).end(html);
  return { found, backgrounds };
}
