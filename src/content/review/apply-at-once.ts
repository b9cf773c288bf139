import type { Writer } from "../../db/audit-log.ts";
import type { Db } from "../../db/db.ts";
import { findPublicClash } from "../addresses/addresses.ts";
import { type Article, type ArticleState, publishedState } from "../articles/article.ts";
import { type ArticleFields, byField, FIELDS } from "../articles/article-fields.ts";
import { isSame, isSameText, type Text } from "../articles/text.ts";
import { isSender } from "../articles/writer.ts";
import { withoutFutureDates } from "../write/publication.ts";

export const isHidden = ({ status }: ArticleState): boolean => status === "draft" || status === "withdrawn";

/**
 * The published state, after the part of a change that does not wait for review. From a sender, that is only what
 * takes something away from readers. From the owner, it is everything but the text.
 */
export function applyAtOnce(
  db: Db,
  before: Article,
  state: ArticleState,
  writer: Writer,
): ArticleState | null {
  const published = publishedState(before);
  if (!published) return null;
  const changed = FIELDS.filter(({ name }) => name !== "lang" && !isSame(before.state[name], state[name]));
  const { status, redirectTo } = state;
  let fields = byField(changed, ({ name }) => state[name]) as Partial<ArticleFields>;
  if (isSender(writer)) fields = isHidden(state) ? { status, redirectTo } : {};
  // The time that has come is the waiting text's. It publishes the earlier text only if that was scheduled too.
  if (writer.kind === "schedule")
    fields = published.status === "scheduled" && !findPublicClash(db, published, before.id) ? { status } : {};
  const removed = onlyRemovedLanguages(before.state, state);
  if (removed.length === 0 && Object.keys(fields).length === 0) return published;
  const translations = Object.entries(published.translations).filter(([lang]) => !removed.includes(lang));
  return withoutFutureDates(db, { ...published, ...fields, translations: Object.fromEntries(translations) });
}

/** Dropping a language is a take-down, unless it comes with a new text. Then it is a part of that text. */
function onlyRemovedLanguages(before: Text, after: Text): string[] {
  const removed = Object.keys(before.translations).filter((lang) => !(lang in after.translations));
  if (removed.length === 0) return [];
  const kept = Object.entries(before.translations).filter(([lang]) => lang in after.translations);
  return isSameText({ ...before, translations: Object.fromEntries(kept) }, after) ? removed : [];
}
