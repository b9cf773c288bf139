import { indexNowKey } from "../../jobs/index-now.ts";
import { ANY_LANGUAGE, listKey } from "../../content/derived/update-lists.ts";
import { cardsOf, listInEachLanguage, sliceOf } from "../../content/derived/read-lists.ts";
import { markdownLine, markdownLink } from "../../html/markdown.ts";
import { file, type Page } from "../page.ts";
import type { Scene } from "../theme.ts";

const ARTICLES_FOR_AGENTS = 500;

export function robots({ address, settings }: Scene): Page | undefined {
  // It counts only at the root of a domain, which under a base path is someone else's.
  if (address.basePath) return undefined;
  // A site that is kept out of the index is not closed to crawlers: they must see its noindex.
  const sitemap = settings.noindex ? "" : `\nSitemap: ${address.url("/sitemap.xml")}\n`;
  return file("text/plain", `User-agent: *\nDisallow: /admin$\nDisallow: /admin/\n${sitemap}`);
}

export function keyFile({ db }: Scene, key: string): Page | undefined {
  return key === indexNowKey(db) ? file("text/plain", key) : undefined;
}

export function llms({ db, address, settings }: Scene): Page {
  const list = listInEachLanguage(db, listKey.home).find(({ lang }) => lang === ANY_LANGUAGE);
  const articles = cardsOf(db, list ? sliceOf(db, list, 0, ARTICLES_FOR_AGENTS) : [], settings.language).map(
    ({ title, path, summary }) =>
      `- ${markdownLink(title, address.url(`${path}.md`))}${summary && `: ${markdownLine(summary)}`}`,
  );
  const blocks = [
    `# ${markdownLine(settings.name)}`,
    settings.description && `> ${markdownLine(settings.description)}`,
    "## Articles",
    articles.join("\n"),
    "## Optional",
    `- ${markdownLink("Sitemap", address.url("/sitemap.xml"))}: every page in every language. Add .md to an article's address for Markdown.`,
  ];
  return file("text/plain", `${blocks.filter(Boolean).join("\n\n")}\n`);
}
