import { escapeText } from "entities";
import type { ArticleState } from "../../content/article.ts";
import { type Copy, copiesOf, headline } from "../../content/text.ts";
import { readCopy } from "../../content/words.ts";

import { shorten } from "../../html/read.ts";
import { type Decide, mapSides, mergeList, mergeText, mergeWhole, type Part, type Sides } from "./parts.ts";

const DETAILS = {
  lang: "Language",
  path: "Address",
  status: "State",
  redirectTo: "Redirect",
  type: "Type",
  category: "Category",
  tags: "Tags",
  author: "Author",
  keyword: "Keyword",
  cover: "Cover",
  standalone: "Standalone page",
  datePublished: "Date",
} as const;

/** Two versions of an article, merged against the one that both grew from. `decide` is asked about each difference. */
export function mergeArticles(sides: Sides<ArticleState>, decide: Decide): ArticleState {
  const copy = mergeCopy(
    decide,
    "",
    mapSides(sides, (state) => state.copy),
  );
  const languages = new Set(
    [sides.mine, sides.theirs].flatMap((state) =>
      copiesOf(state)
        .slice(1)
        .map(([lang]) => lang),
    ),
  );
  const translations = [...languages].flatMap((lang) => {
    const copies = mapSides(sides, (state) => state.translations[lang]);
    const merged =
      copies.base && copies.mine && copies.theirs
        ? mergeCopy(decide, `${lang} · `, copies as Sides<Copy>)
        : mergeWhole(decide, `${lang} · Translation`, copies, (copy) =>
            copy ? `${headline(copy)}\n${readCopy(copy).text}` : "",
          );
    return merged ? [[lang, merged]] : [];
  });
  const details = Object.entries(DETAILS).map(([name, label]) => {
    const values = mapSides(sides, (state) => state[name as keyof typeof DETAILS]);
    return [name, mergeWhole(decide, label, values, showDetail)];
  });
  return {
    ...sides.mine,
    ...Object.fromEntries(details),
    copy,
    translations: Object.fromEntries(translations),
  };
}

export function partsOf(sides: Sides<ArticleState>): Part[] {
  const parts: Part[] = [];
  mergeArticles(sides, (part) => {
    parts.push(part);
    return { choice: "mine" };
  });
  return parts;
}

function showDetail(value: ArticleState[keyof typeof DETAILS]): string {
  if (Array.isArray(value)) return value.join(", ");
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return typeof value === "string" ? value : [value?.url, value?.alt].join(" ").trim();
}

function mergeCopy(decide: Decide, prefix: string, sides: Sides<Copy>): Copy {
  const field = <Item>(
    label: string,
    items: Sides<Item>,
    read: (item: Item) => string | undefined,
    isHtml = false,
  ) =>
    mergeText(
      decide,
      label,
      mapSides(items, (item) => read(item) ?? ""),
      isHtml,
    );
  const named = (label: string, name: string) => (name ? `${label} “${shorten(name, 60)}”` : label);
  return {
    ...sides.theirs,
    ...sides.mine,
    h1: field(`${prefix}Headline`, sides, (copy) => copy.h1),
    title: field(`${prefix}Title in search results`, sides, (copy) => copy.title),
    metaDescription: field(`${prefix}Description`, sides, (copy) => copy.metaDescription),
    excerpt: field(`${prefix}Excerpt`, sides, (copy) => copy.excerpt) || undefined,
    directAnswer: field(`${prefix}Direct answer`, sides, (copy) => copy.directAnswer),
    keyTakeaways: mergeList(
      decide,
      prefix,
      mapSides(sides, (copy) => copy.keyTakeaways.map((text) => ({ text }))),
      {
        noun: "Takeaway",
        name: ({ text }) => text,
        text: ({ text }) => text,
        merge: (label, item) => ({ text: field(label, item, ({ text }) => text) }),
      },
    ).map(({ text }) => text),
    sections: mergeList(
      decide,
      prefix,
      mapSides(sides, (copy) => copy.sections),
      {
        noun: "Section",
        isHtml: true,
        name: ({ heading }) => heading,
        text: ({ heading, bodyHtml }) => `<p>${escapeText(heading)}</p>${bodyHtml}`,
        merge: (label, item) => ({
          ...item.theirs,
          ...item.mine,
          heading: field(`${label} heading`, item, ({ heading }) => heading),
          bodyHtml: field(named(label, item.mine.heading), item, ({ bodyHtml }) => bodyHtml, true),
        }),
      },
    ),
    faq: mergeList(
      decide,
      prefix,
      mapSides(sides, (copy) => copy.faq),
      {
        noun: "Question",
        name: ({ q }) => q,
        text: ({ q, a }) => `${q}\n${a}`,
        merge: (label, item) => ({
          ...item.mine,
          q: field(label, item, ({ q }) => q),
          a: field(named(`${prefix}Answer to`, item.mine.q), item, ({ a }) => a),
        }),
      },
    ),
    sources: mergeList(
      decide,
      prefix,
      mapSides(sides, (copy) => copy.sources),
      {
        noun: "Source",
        name: ({ url }) => url,
        text: ({ title, url }) => `${title}\n${url}`,
        merge: (label, item) => ({
          ...item.mine,
          title: field(label, item, ({ title }) => title),
          url: field(`${label} address`, item, ({ url }) => url),
        }),
      },
    ),
  };
}
