// The block editor keeps some of what a post shows outside the post's HTML. This puts it back.
import { decodeHTML, escapeAttribute } from "entities";
import * as z from "zod";
import { image } from "../markup/figure.ts";

const REUSED = /<!-- wp:block \{[^<>]*?"ref":(\d+)[^<>]*\/-->/g;
/** Blocks may hold each other, so a small export could otherwise grow without end. */
const MOST_REUSES = 200;

/** `blocks` has the content of each reusable block by its id. */
export function withReusedBlocks(content: string, blocks: Map<string, string>, notes: string[]): string {
  let reuses = 0;
  const fill = (html: string, around: string[]): string =>
    html.replace(REUSED, (_, id: string) => {
      const block = blocks.get(id);
      if (block === undefined) notes.push(`its reusable block ${id} is not in the export, or is not public`);
      else if (around.includes(id) || ++reuses > MOST_REUSES)
        notes.push(`its reusable block ${id} holds itself or is used too often, and was cut short`);
      else return fill(block, [...around, id]);
      return "";
    });
  return fill(content, []);
}

/** The marks of the reusable blocks that the export lacks. */
export const missingBlocksIn = (content: string, blocks: Map<string, string>): string =>
  [...content.matchAll(REUSED)].flatMap(([mark, id]) => (blocks.has(id!) ? [] : mark)).join("");

const footnotesSchema = z.array(z.object({ id: z.string(), content: z.string() }));

/** `json` is the post's `footnotes` meta. If it cannot be read, the empty block stays and is reported later. */
export function withFootnotes(content: string, json = ""): string {
  return content.replace("<!-- wp:footnotes /-->", (block) => {
    try {
      const items = footnotesSchema.parse(JSON.parse(json)).map((note) => {
        const id = escapeAttribute(note.id);
        return `<li id="${id}">${note.content} <a href="#${id}-link">↩︎</a></li>`;
      });
      return `<ol class="wp-block-footnotes">${items.join("")}</ol>`;
    } catch {
      return block;
    }
  });
}

/** An older cover block, or one that is fixed or repeated, has its picture in a style. Only an `img` is copied here. */
export const withCoverPictures = (content: string): string =>
  content.replace(/<(?:div|section|span)\b[^<>]*>/g, (tag) => {
    const url =
      tag.includes("wp-block-cover") && /background-image:\s*url\(['"]?([^'"()]+)/.exec(decodeHTML(tag))?.[1];
    return url ? tag.replace(/ style="[^"]*"/, "") + image(url) : tag;
  });
