import { type Article, type ArticleState, livePages, shownState } from "./article.ts";
import { copiesOf, isSame } from "./text.ts";

/** Every address that appeared, changed or went away for readers between two moments of an article. */
export function changedPaths(before: Article | undefined, after: Article): string[] {
  const [earlier, now] = [before && shownState(before), shownState(after)];
  if (!earlier) return livePages(now).map(({ path }) => path);
  if (earlier === now) return [];
  const [was, is] = [shownAt(earlier), shownAt(now)];
  const paths = new Set([...is.keys(), ...was.keys()]);
  return [...paths].filter((path) => !was.has(path) || !is.has(path) || !isSame(was.get(path), is.get(path)));
}

/** Each page also shows the article's details and date, and links to its other languages. */
function shownAt(state: ArticleState): Map<string, unknown> {
  const { copy: _copy, translations: _translations, extra: _extra, ...details } = state;
  const copies = new Map(copiesOf(state));
  const languages = [...copies.keys()].sort();
  return new Map(livePages(state).map(({ lang, path }) => [path, [copies.get(lang), details, languages]]));
}
