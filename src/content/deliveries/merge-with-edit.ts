import type { Db } from "../../db/db.ts";
import type { Article } from "../articles/article.ts";
import { findRevision } from "../articles/revisions.ts";
import { copiesOf, copySchema, type Text } from "../articles/text.ts";
import { mergeArticles } from "../merge/merge.ts";
import type { SenderRecord } from "../sender-state/sender-records.ts";
import { textToMergeFrom } from "./refused-history.ts";

/**
 * The owner's text with the sender's latest changes in it, or nothing if the two have changed the same words.
 * It is for senders that cannot read an edit, whose every update would otherwise be a new conflict.
 */
export function mergeWithEdit(db: Db, article: Article, record: SenderRecord, sent: Text): Text | undefined {
  const accepted = findRevision(db, article.id, record.acceptedVersion);
  if (!accepted) return undefined;
  const { lang, copy, translations } = textToMergeFrom(db, article.id, accepted);
  const mine = article.state;
  const sides = { base: { ...mine, lang, copy, translations }, mine, theirs: { ...mine, ...sent } };
  let overlaps = false;
  const merged = mergeArticles(sides, ({ suggested }) => {
    overlaps ||= !suggested;
    return { choice: suggested ?? "mine" };
  });
  // Each side may be within the limits, or have a title, while the two together do not.
  const isValid = copiesOf(merged).every(([, one]) => copySchema.safeParse(one).success);
  return overlaps || !isValid
    ? undefined
    : { lang: merged.lang, copy: merged.copy, translations: merged.translations };
}
