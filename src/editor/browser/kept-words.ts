// Unsaved words in the browser's storage. Each tab writes under a key of its own, so none overwrites another's.
import { adminPath } from "./server.ts";

export interface KeptWords {
  user: string;
  /** The article's id, or "new". */
  article: string;
  lang: string;
  time: number;
  /** Where the form is sent, and all its fields, which include the version that they were typed on. */
  action: string;
  fields: string;
}

// Two sites may share one origin.
const PREFIX = adminPath("/unsaved/");

export const newKey = (): string => PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
export const keep = (key: string, words: KeptWords): void => localStorage.setItem(key, JSON.stringify(words));
export const forget = (key: string): void => localStorage.removeItem(key);

/** The newest first. */
export const allKeptWords = (): (KeptWords & { key: string })[] =>
  Object.entries<string>(localStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, json]) => ({ ...JSON.parse(json), key }))
    .sort((a, b) => b.time - a.time);

export async function forgetDeletedArticles(): Promise<void> {
  const kept = allKeptWords();
  if (kept.length === 0) return;
  const query = new URLSearchParams(kept.map(({ article }) => ["id", article]));
  const deleted: string[] = await (await fetch(adminPath(`/deleted-articles?${query.toString()}`))).json();
  for (const { key, article } of kept) if (deleted.includes(article)) forget(key);
}

/** The next person at this browser must not find them. */
export function forgetOnSigningOut(event: Event): void {
  const kept = allKeptWords();
  if (
    kept.length > 0 &&
    !confirm("Signing out discards the unsaved words that this browser keeps. Sign out?")
  )
    return event.preventDefault();
  for (const { key } of kept) forget(key);
}
