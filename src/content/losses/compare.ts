// The comparison of what a source held with what its page shows. It knows nothing of what a converter did or noted.
import { FRAME_HOSTS } from "../../html/sanitise.ts";
import { withoutSize } from "../../media/former-addresses.ts";
import type { ArticleState } from "../articles/article.ts";
import { mendedCopy, oncePerCopy, WORD } from "../articles/plain-text.ts";
import { copiesOf, copyIn } from "../articles/text.ts";
import { heldByCopy, heldBySource, type Holdings, neverShownIn, shownOnPage } from "./holdings.ts";
import { distinct, each, type Found, type Loss } from "./loss.ts";
import { templateCodeIn } from "./template-code.ts";

const MOST_PASSAGES = 50;
const QUOTED_WORDS = 16;

const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];
const lettersOf = (text: string) => wordsOf(text).join("");

/** Quotes each sentence that has a word which the page has less often, from just before that word. */
function missingWords(source: string, page: string): string[] {
  if (page.includes(source)) return [];
  const shown = wordsOf(page);
  const lacking = new Map<string, number>();
  for (const word of wordsOf(source)) lacking.set(word, (lacking.get(word) ?? 0) + 1);
  for (const word of shown) lacking.set(word, (lacking.get(word) ?? 0) - 1);
  const letters = shown.join("");
  const passages: string[] = [];
  for (const sentence of source.split(/(?<=[.!?]) |(?<=。)/)) {
    const words = sentence.split(" ").filter(Boolean);
    const first = words.findIndex((word) => wordsOf(word).some((part) => lacking.get(part)! > 0));
    if (first === -1) continue;
    const start = Math.max(first - 2, 0);
    const passage = words.slice(start, start + QUOTED_WORDS).join(" ");
    if (!letters.includes(lettersOf(passage)) && passages.push(passage) === MOST_PASSAGES) break;
  }
  return passages;
}

/** An import moves addresses to this site, and pictures to their full size. The last part stays. */
const nameOf = (address: string) =>
  withoutSize(address.replace(/\/?(?:[?#].*)?$/s, ""))
    .split("/")
    .at(-1);

/** Where the page has as many new addresses as it lacks old ones, they have only been rewritten. */
function missingAddresses(source: string[], page: string[]): string[] {
  if (source.every((address, index) => address === page[index])) return [];
  const without = (all: string[], others: string[]) => {
    const names = new Set(others.map(nameOf));
    return all.filter((address) => !names.has(nameOf(address)));
  };
  const missing = without(source, page);
  return page.length >= source.length && without(page, source).length >= new Set(missing).size ? [] : missing;
}

function compare(html: string, source: Holdings, page: Holdings, cover?: string): Found[] {
  const { found, backgrounds } = neverShownIn(html);
  // A picture that opens the body is left out where it is the cover.
  const pictures = [...source.images, ...backgrounds].filter(
    (url) => !cover || nameOf(url) !== nameOf(cover),
  );
  return [
    ...each("words", missingWords(source.text, page.text)),
    ...each("link", missingAddresses(source.links, page.links)),
    ...each("picture", missingAddresses(pictures, page.images)),
    ...each("embed", missingAddresses(source.embeds, page.embeds)),
    ...found,
  ];
}

/** A copy keeps the HTML that it came with, so this needs no other source. */
const lossesInCopy = oncePerCopy((copy): Found[] => {
  const page = shownOnPage(copy);
  const html = copy.sections.map(({ bodyHtml }) => bodyHtml).join("");
  const isFramed = (address: string) => FRAME_HOSTS.includes(URL.parse(address)?.hostname ?? "");
  const mended = mendedCopy(copy)
    .sections.map(({ bodyHtml }) => bodyHtml)
    .join("");
  const asLinks = mended.includes('class="embed"')
    ? page.embeds.filter((address) => page.links.includes(address) && !isFramed(address))
    : [];
  return [
    ...compare(html, heldByCopy(copy), page),
    ...each("embedAsLink", asLinks),
    ...each("templateCode", templateCodeIn(page.prose)),
  ];
});

/** What an article's own text holds that its pages do not show as it was meant. */
export const lossesInText = (state: ArticleState): Loss[] =>
  distinct(
    copiesOf(state).flatMap(([lang, copy]) => lossesInCopy(copy).map((found) => ({ ...found, lang }))),
  );

/** What `source` held that the page in one language lacks. */
export function lossesAgainst(source: string, state: ArticleState, lang: string): Loss[] {
  const found = compare(source, heldBySource(source), shownOnPage(copyIn(lang, state)), state.cover?.url);
  return found.map((one) => ({ ...one, lang }));
}

/** Whether an edit has put right what an import found. What was never converted has to be added to the page. */
export function isMended({ lang, kind, what }: Loss, state: ArticleState): boolean {
  const copy = copiesOf(state).find(([other]) => other === lang)?.[1];
  if (!copy) return true;
  const page = shownOnPage(copy);
  const has = (addresses: string[]) => addresses.some((address) => nameOf(address) === nameOf(what));
  const tests: Partial<Record<Loss["kind"], () => boolean>> = {
    words: () => lettersOf(page.text).includes(lettersOf(what)),
    link: () => has(page.links),
    picture: () => has(page.images),
    embed: () => has(page.embeds),
    pictureFile: () => !page.images.includes(what) && state.cover?.url !== what,
    deadLink: () => !page.links.includes(what),
  };
  return tests[kind]?.() ?? false;
}
