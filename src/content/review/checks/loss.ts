import { shorten } from "../../../html/read.ts";
import type { ArticleState } from "../../articles/article.ts";
import { FEWEST_WORDS, wordsOf } from "../../articles/likeness.ts";
import { readBodies, readCopy } from "../../articles/plain-text.ts";
import { type Copy, copyIn } from "../../articles/text.ts";
import type { Check } from "./check.ts";

/** A file is the same file at another host or size, so only its name counts. */
const fileName = (url: string) => url.split(/[?#]/, 1)[0]!.split("/").findLast(Boolean) ?? url;

/** What should not be lost, each under a key that stays the same, with its name for the owner. */
function valuablesOf(copy: Copy | undefined): Map<string, string> {
  const valuables = new Map<string, string>();
  let tables = 0;
  for (const body of copy ? readBodies(copy) : []) {
    const short = (url: string) => shorten(url, 120);
    for (const url of body.images) valuables.set(`picture ${fileName(url)}`, `your picture ${short(url)}`);
    for (const url of body.embeds) valuables.set(`embed ${fileName(url)}`, `your embed ${short(url)}`);
    for (const url of body.sponsored)
      valuables.set(`link ${url}`, `your link to ${short(url)}, or its rel="sponsored"`);
    // A table's cells may be brought up to date, so tables are only counted.
    for (let left = body.tables; left > 0; left--) valuables.set(`table ${++tables}`, "a table of yours");
  }
  return valuables;
}

export const loss: Check = ({ lang, article }) => {
  if (!article?.publishedCopy || article.compared) return [];
  const { state, copy, publishedCopy, edits } = article;
  const messages = new Set<string>();

  const share = readCopy(copy).text.length / readCopy(publishedCopy).text.length;
  if (share < 0.5 && wordsOf(publishedCopy).all.length >= FEWEST_WORDS)
    messages.add(`It has only ${Math.floor(share * 100)}% of the published text’s length.`);

  const kept = valuablesOf(copy);
  if (state.cover) kept.set(`picture ${fileName(state.cover.url)}`, "");
  const dropped = [...valuablesOf(publishedCopy)].filter(([key]) => !kept.has(key));
  const valuablesIn = (revision?: ArticleState) => valuablesOf(revision && copyIn(lang, revision));
  for (const { before, after } of dropped.length > 0 ? edits() : []) {
    const [had, has] = [valuablesIn(before), valuablesIn(after)];
    for (const [key, name] of dropped) if (has.has(key) && !had.has(key)) messages.add(`It drops ${name}.`);
  }
  return Array.from(messages, (message) => ({ where: "Text", found: "", message }));
};
