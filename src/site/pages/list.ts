import { ANY_LANGUAGE } from "../../content/listings.ts";
import { sliceOf } from "../../content/lists.ts";
import type { PathValue } from "../../content/path-values.ts";
import { cards, shownDate } from "../cards.ts";
import { renderPage } from "../layout.ts";
import { type Collection, pathOfList } from "../list-address.ts";
import type { Page } from "../page.ts";
import type { Scene } from "../theme.ts";

export const PER_PAGE = 12;

export function listPage(
  scene: Scene,
  collection: Collection,
  listLang: string,
  number: number,
): Page | undefined {
  const { db, settings, address } = scene;
  const list = collection.lists.find(({ lang }) => lang === listLang);
  const last = Math.max(1, Math.ceil((list?.size ?? 0) / PER_PAGE));
  if (number > last) return undefined;

  const lang = listLang === ANY_LANGUAGE ? settings.language : listLang;
  const path = pathOfList(scene, collection, lang);
  const query = (page: number) => (page > 1 ? `?page=${page}` : "");
  const link = (page: number) => (page >= 1 && page <= last ? address.href(path) + query(page) : "");
  const { kind, name, value } = collection;
  const description = kind === "home" ? settings.description : value?.description;
  const head = {
    lang,
    title: name,
    description,
    canonical: address.url(path) + query(number),
    noindex: !list,
  };
  return renderPage(scene, "list", head, {
    list: { kind, name, description },
    hub: value && number === 1 && shownValue(scene, value, lang),
    cards: cards(scene, list ? sliceOf(db, list, (number - 1) * PER_PAGE, PER_PAGE) : [], lang),
    pager: { number, last, newer: link(number - 1), older: link(number + 1) },
  });
}

function shownValue(scene: Scene, { url, aliases, facts }: PathValue, lang: string) {
  const link = (address: string | undefined) =>
    address && { url: address, host: new URL(address).host.replace(/^www\./, "") };
  return {
    aliases,
    website: link(url),
    facts: facts.map(({ text, source, lastVerified }) => ({
      text,
      source: link(source),
      verified: lastVerified && shownDate(scene, lastVerified, lang),
    })),
  };
}
