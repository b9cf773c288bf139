import type { ArticleState } from "../articles/article.ts";
import { type Copy, headline } from "../articles/text.ts";
import { readCopy } from "../articles/plain-text.ts";
import { mergeCopy } from "./merge-copy.ts";
import { type Decide, isOnAllSides, mapSides, mergeWhole, type Part, type Sides } from "./parts.ts";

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
  const { base, mine, theirs } = sides;
  // If only the language code was corrected (en to en-GB), the main copy is still merged with the base's. If it was
  // swapped with a translation, it is merged with the copy in its own language.
  const originalOf = ({ lang, translations }: ArticleState) =>
    base.lang in translations || lang in base.translations ? lang : base.lang;
  const copies = mapSides(sides, (state) => ({ ...state.translations, [originalOf(state)]: state.copy }));
  const languages = new Set([originalOf(mine), ...Object.keys({ ...copies.mine, ...copies.theirs })]);

  const merged: Record<string, Copy> = {};
  for (const lang of languages) {
    const versions = mapSides(copies, (byLanguage) => byLanguage[lang]);
    const prefix = lang === originalOf(mine) ? "" : `${lang} · `;
    const copy = isOnAllSides(versions)
      ? mergeCopy(decide, prefix, versions)
      : mergeWhole(decide, `${lang} · Translation`, versions, showCopy);
    if (copy) merged[lang] = copy;
  }
  const details = Object.entries(DETAILS).map(([name, label]) => {
    const values = mapSides(sides, (state) => state[name as keyof typeof DETAILS]);
    return [name, mergeWhole(decide, label, values, showDetail)];
  });
  const state: ArticleState = { ...mine, ...Object.fromEntries(details) };
  const chosen = state.lang === mine.lang ? mine : theirs;
  const { [originalOf(chosen)]: copy = chosen.copy, ...translations } = merged;
  return { ...state, copy, translations };
}

export function partsOf(sides: Sides<ArticleState>): Part[] {
  const parts: Part[] = [];
  mergeArticles(sides, (part) => {
    parts.push(part);
    return { choice: "mine" };
  });
  return parts;
}

const showCopy = (copy?: Copy) => (copy ? `${headline(copy)}\n${readCopy(copy).text}` : "");

function showDetail(value: ArticleState[keyof typeof DETAILS]): string {
  if (Array.isArray(value)) return value.join(", ");
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return typeof value === "string" ? value : [value?.url, value?.alt].join(" ").trim();
}
