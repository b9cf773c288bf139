import type { Writer } from "../../db/audit-log.ts";
import type { Db } from "../../db/db.ts";
import { Refusal } from "../../refusal.ts";
import type { Article, ArticleState } from "../articles/article.ts";
import { byField, FIELDS } from "../articles/article-fields.ts";
import { copiesOf, isSame } from "../articles/text.ts";
import type { SiteUrl } from "../values/site-url.ts";
import { saveEdit, wordsFrom } from "./edit.ts";

const RESTORED_FIELDS = FIELDS.filter(({ restored }) => restored);

/** The languages that were added after `earlier`. A main language whose code was corrected is not among them. */
export function addedSince(earlier: ArticleState, current: ArticleState) {
  const known = new Set(copiesOf(earlier).map(([lang]) => lang));
  const copies =
    earlier.lang in current.translations ? copiesOf(current) : Object.entries(current.translations);
  return copies.filter(([lang]) => !known.has(lang));
}

/** What restoring sets. Where the article lives and whether it is live stay, as do later languages not in `remove`. */
export function restoredFields(earlier: ArticleState, current: ArticleState, remove: string[] = []) {
  const kept = addedSince(earlier, current).filter(([lang]) => !remove.includes(lang));
  return {
    ...(byField(RESTORED_FIELDS, ({ name }) => earlier[name]) as Partial<ArticleState>),
    copy: earlier.copy,
    translations: { ...earlier.translations, ...Object.fromEntries(kept) },
  };
}

interface Restore {
  /** The article's version when the owner was shown what would change. */
  seen: string;
  earlier: { version: string; state: ArticleState };
  remove: string[];
}

/** Brings back what an earlier revision said, as a new revision. Asking twice restores once. */
export function restoreRevision(
  db: Db,
  siteUrl: SiteUrl,
  article: Article,
  { seen, earlier, remove }: Restore,
  writer: Writer,
): Article {
  const { id, version, state } = article;
  const fields = restoredFields(earlier.state, state, remove);
  if (seen === version)
    return saveEdit(db, siteUrl, { id, version, ...fields }, writer, wordsFrom(db, id, earlier.version));
  if (isSame({ ...state, ...fields }, state)) return article;
  throw new Refusal(
    "stale",
    "The article has changed meanwhile. Nothing was restored; this is how it stands now.",
  );
}
