import { listInEachLanguage, sliceOf } from "../../content/derived/read-lists.ts";
import { ANY_LANGUAGE, listKey } from "../../content/derived/update-lists.ts";
import { markdownLine, markdownLink } from "../../html/markdown.ts";
import { indexNowKey } from "../../jobs/index-now.ts";
import { shownCards } from "../cards.ts";
import { file, type Page } from "../page.ts";
import type { PageContext } from "../theme.ts";

const ARTICLES_FOR_AGENTS = 500;

export function robots({ siteUrl, settings }: PageContext): Page | undefined {
  // It counts only at the root of a domain, which under a base path is someone else's.
  if (siteUrl.basePath) return undefined;
  // A site that is kept out of the index is not closed to crawlers: they must see its noindex.
  const sitemap = settings.noindex ? "" : `\nSitemap: ${siteUrl.url("/sitemap.xml")}\n`;
  return file("text/plain", `User-agent: *\nDisallow: /admin$\nDisallow: /admin/\n${sitemap}`);
}

export function keyFile({ db }: PageContext, key: string): Page | undefined {
  return key === indexNowKey(db) ? file("text/plain", key) : undefined;
}

export function llms(context: PageContext): Page {
  const { db, siteUrl, settings } = context;
  const list = listInEachLanguage(db, listKey.home).find(({ lang }) => lang === ANY_LANGUAGE);
  const articles = shownCards(
    context,
    list ? sliceOf(db, list, 0, ARTICLES_FOR_AGENTS) : [],
    settings.language,
  )
    .filter(({ noindex }) => !noindex)
    .map(
      ({ title, path, summary }) =>
        `- ${markdownLink(title, siteUrl.url(`${path}.md`))}${summary && `: ${markdownLine(summary)}`}`,
    );
  const blocks = [
    `# ${markdownLine(settings.name)}`,
    settings.description && `> ${markdownLine(settings.description)}`,
    "## Articles",
    articles.join("\n"),
    "## Optional",
    `- ${markdownLink("Sitemap", siteUrl.url("/sitemap.xml"))}: every page in every language. Add .md to an article's address for Markdown.`,
  ];
  return file("text/plain", `${blocks.filter(Boolean).join("\n\n")}\n`);
}
