import { canonicalIn, pathIn } from "../../content/articles/article.ts";
import { headline } from "../../content/articles/text.ts";
import { dayOf } from "../../content/values/dates.ts";
import { markdownLine, markdownLink, toMarkdown } from "../../html/markdown.ts";
import { type ShownArticle, shownCopy } from "../body.ts";
import { file, type Page } from "../page.ts";
import { inLanguage, type PageContext } from "../theme.ts";

/** `<page>.md`, for agents. */
export function markdownPage(context: PageContext, article: ShownArticle, lang: string): Page {
  const { t } = context.localeOf(lang);
  const { state } = article;
  const copy = shownCopy(inLanguage(context, lang), article, lang, { away: true });
  const path = pathIn(lang, state);
  const url = context.siteUrl.url(path);
  const part = (key: string, lines: string[], separator = "\n") =>
    lines.length > 0 ? `## ${t(key)}\n\n${lines.join(separator)}` : "";
  const blocks = [
    `# ${markdownLine(headline(copy))}`,
    `${dayOf(state.datePublished, context.settings.timeZone)} · <${url}>`,
    markdownLine(copy.directAnswer),
    part(
      "keyTakeaways",
      copy.keyTakeaways.map((takeaway) => `- ${markdownLine(takeaway)}`),
    ),
    ...copy.sections.flatMap(({ heading, html }) => [
      heading && `## ${markdownLine(heading)}`,
      toMarkdown(html),
    ]),
    part(
      "faq",
      copy.faq.map(({ q, a }) => `### ${markdownLine(q)}\n\n${markdownLine(a)}`),
      "\n\n",
    ),
    part(
      "sources",
      copy.sources.map(({ title, url }) => `- ${url ? markdownLink(title, url) : markdownLine(title)}`),
    ),
  ];
  // The header keeps search engines from counting it as a second copy of the page.
  return {
    ...file("text/markdown", `${blocks.filter(Boolean).join("\n\n")}\n`),
    headers: {
      Link: `<${new URL(canonicalIn(lang, state) ?? url).href}>; rel="canonical"`,
      ...(state.noindex && { "X-Robots-Tag": "noindex" }),
    },
  };
}
