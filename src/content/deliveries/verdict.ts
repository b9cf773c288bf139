import type { Db } from "../../db/db.ts";
import type { Article, Details } from "../articles/article.ts";
import { findRevision, firstRevisionWithText, stateAt } from "../articles/revisions.ts";
import { hashText, type Text } from "../articles/text.ts";
import { isRejectedText } from "../review/decisions.ts";
import type { SenderRecord } from "../sender-state/sender-records.ts";
import type { Delivery } from "./delivery.ts";
import { mergeWithEdit } from "./merge-with-edit.ts";

/** What a delivery may do to an article that the owner may have touched. */
export type Verdict =
  | { kind: "replace" }
  | { kind: "agreed" }
  | { kind: "merge"; text: Text }
  | { kind: "keep edit" | "still rejected"; version: string }
  | { kind: "conflict"; reason: string; baseVersion: string | null };

export const TAKEN_DOWN = "The site's owner has taken this article off the site.";

export function decideVerdict(
  db: Db,
  article: Article,
  record: SenderRecord,
  delivery: Delivery,
  textHash: string,
): Verdict {
  const { hiddenByOwner, unseenEdit } = article.ownership;
  // A sender that cannot read our text does not know of the rejection, and sends the text again in good faith.
  if (
    !hiddenByOwner &&
    !delivery.rereads &&
    textHash !== article.textHash &&
    isRejectedText(db, article.id, textHash)
  )
    return { kind: "still rejected", version: record.acceptedVersion ?? article.version };
  if (!hiddenByOwner && unseenEdit === null) return { kind: "replace" };
  const base = latestKnownRevision(db, article, record, delivery);
  const conflict = (reason: string): Verdict => ({
    kind: "conflict",
    reason,
    baseVersion: base?.version ?? null,
  });

  // Rule 10: a take-down by the owner holds.
  if (hiddenByOwner) return conflict(TAKEN_DOWN);

  // Rule 4: a conflict is a local edit that the sender has not seen, and nothing else.
  const hasEditIn = (revision: { number: number }) => revision.number >= (unseenEdit ?? 0);
  if (base && hasEditIn(base)) return { kind: "replace" };

  // Rule 5: a text that brings nothing new is no threat to the edit.
  const repeated = repeatedRevision(db, article, record, textHash);
  if (repeated && !hasEditIn(repeated)) return { kind: "keep edit", version: repeated.version };
  if (textHash !== article.textHash) {
    const text = !delivery.rereads && mergeWithEdit(db, article, record, delivery.text);
    if (!text || !base)
      return conflict("The article was edited on the site, and this text is not based on that edit.");
    return hashText(text) === article.textHash
      ? { kind: "keep edit", version: base.version }
      : { kind: "merge", text };
  }
  // Sharing our text does not show that the sender knows of a move or a new category.
  if (base && missesDetails(article.state, stateAt(db, article.id, base.version), delivery)) {
    return { kind: "keep edit", version: base.version };
  }
  return { kind: "agreed" };
}

export function latestKnownRevision(db: Db, article: Article, record: SenderRecord, { basedOn }: Delivery) {
  const known = [basedOn, record.acceptedVersion].flatMap(
    (version) => findRevision(db, article.id, version) ?? [],
  );
  return known.sort((a, b) => b.number - a.number)[0];
}

const missesDetails = (current: Details, base: Details | undefined, { details }: Delivery) =>
  (["path", "category"] as const).some(
    (name) =>
      details[name] !== undefined && current[name] !== base?.[name] && current[name] !== details[name],
  );

/** The revision whose text the sender is merely sending again. After an adoption it may know any of them. */
function repeatedRevision(db: Db, article: Article, record: SenderRecord, textHash: string) {
  if (record.acceptedHash === null) return firstRevisionWithText(db, article.id, textHash);
  return record.acceptedHash === textHash ? findRevision(db, article.id, record.acceptedVersion) : undefined;
}
