import { ANY_LANGUAGE, listKey } from "../../content/listings.ts";
import { listInEachLanguage, sliceOf } from "../../content/lists.ts";
import { cards } from "../cards.ts";
import { renderPage } from "../layout.ts";
import type { Page } from "../page.ts";
import type { Scene } from "../theme.ts";

const PER_PAGE = 12;

export function homePage(scene: Scene, number: number): Page | undefined {
  const { db, settings, address } = scene;
  const list = listInEachLanguage(db, listKey.home).find(({ lang }) => lang === ANY_LANGUAGE);
  const last = Math.max(1, Math.ceil((list?.size ?? 0) / PER_PAGE));
  if (!(number >= 1 && number <= last)) return undefined;
  const query = (page: number) => (page > 1 ? `?page=${page}` : "");
  const link = (page: number) => (page >= 1 && page <= last ? address.href("/") + query(page) : "");
  const head = { lang: settings.language, title: settings.name, canonical: address.url("/") + query(number) };
  return renderPage(scene, "list", head, {
    list: { name: settings.name, description: settings.description },
    cards: cards(scene, list ? sliceOf(db, list, (number - 1) * PER_PAGE, PER_PAGE) : [], settings.language),
    pager: { number, last, newer: link(number - 1), older: link(number + 1) },
  });
}
