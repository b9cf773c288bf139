import { findShown } from "../../content/articles/article.ts";
import { readCopy } from "../../content/articles/plain-text.ts";
import { copyIn } from "../../content/articles/text.ts";
import { languageOfSite } from "../../content/derived/list-addresses.ts";
import type { Card } from "../../content/derived/read-lists.ts";
import { parseQuery, type Query } from "../../content/search/query.ts";
import { search } from "../../content/search/search.ts";
import { suggest } from "../../content/search/suggest.ts";
import { canonicalLanguage } from "../../content/values/fields.ts";
import { cards } from "../cards.ts";
import { excerpt, highlight } from "../excerpt.ts";
import { renderPage } from "../layout.ts";
import type { Page } from "../page.ts";
import { inLanguage, type PageContext } from "../theme.ts";

const PER_PAGE = 10;
/** A longer article shows its summary, rather than be read through for an excerpt. */
const EXCERPT_UP_TO_BYTES = 100_000;

export function searchPage(site: PageContext, query: URLSearchParams): Page | undefined {
  const words = (query.get("q") ?? "")
    .slice(0, 200)
    .toWellFormed()
    .replace(/\p{Cc}/gu, " ")
    .trim();
  const lang = languageOfSite(site, canonicalLanguage(query.get("lang") ?? ""));
  const context = inLanguage(site, lang);
  const wanted = parseQuery(words);
  const found = search(context.db, wanted, lang);
  const number = Number(query.get("page") ?? 1);
  const last = Math.max(1, Math.ceil(found.length / PER_PAGE));
  if (!Number.isInteger(number) || number < 1 || number > last) return undefined;

  const results = found
    .slice((number - 1) * PER_PAGE, number * PER_PAGE)
    .flatMap((match) => cards(context, [match.articleId], match.lang, lang))
    .map((card) => ({
      ...card,
      title: highlight(card.title, wanted, card.lang),
      excerpt: highlight(excerptOf(context, card, wanted), wanted, card.lang),
    }));
  const searchFor = (fields: Record<string, string>) =>
    `${context.siteUrl.href("/search")}?${new URLSearchParams({ ...fields, lang }).toString()}`;
  const link = (page: number) =>
    page >= 1 && page <= last ? searchFor({ q: words, page: String(page) }) : "";
  const corrected = found.length === 0 && suggest(context.db, wanted, lang);
  const suggestion = corrected && { words: corrected, href: searchFor({ q: corrected }) };
  const title = [words, context.localeOf(lang).t("search"), context.settings.name]
    .filter(Boolean)
    .join(" · ");
  const pager = { number, last, newer: link(number - 1), older: link(number + 1), ranked: true };
  return {
    ...renderPage(context, "search", { lang, title, noindex: true }, { words, results, pager, suggestion }),
    keep: undefined,
  };
}

function excerptOf({ db, replace }: PageContext, card: Card, wanted: Query): string {
  const article = card.size <= EXCERPT_UP_TO_BYTES && findShown(db, card.articleId);
  return (
    (article && excerpt(replace(readCopy(copyIn(card.lang, article.state)).text), wanted, card.lang)) ||
    card.summary
  );
}
