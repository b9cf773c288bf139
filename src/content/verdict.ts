import type { Db } from "../db/db.ts";
import type { Article } from "./article.ts";
import type { Link } from "./links.ts";
import { findRevision, firstRevisionWithText } from "./revisions.ts";

/** What a delivery may do to an article that the owner may have touched. */
export type Verdict =
  | { kind: "replace" }
  | { kind: "agreed" }
  | { kind: "keep edit"; version: string }
  | { kind: "conflict"; reason: string };

export function judge(
  db: Db,
  article: Article,
  link: Link,
  sent: { textHash: string; basedOn?: string },
): Verdict {
  const { heldByOwner, unseenEdit } = article.standing;

  // Rule 10: a take-down by the owner holds.
  if (heldByOwner)
    return { kind: "conflict", reason: "The site's owner has taken this article off the site." };

  // Rule 4: a conflict is a local edit that the sender has not seen, and nothing else.
  if (unseenEdit === null) return { kind: "replace" };
  const base = findRevision(db, article.id, sent.basedOn);
  if (base && base.number >= unseenEdit) return { kind: "replace" };

  // Rule 5: a text that brings nothing new is no threat to the edit.
  const repeated = repeatedRevision(db, article, link, sent.textHash);
  if (repeated && repeated.number < unseenEdit) return { kind: "keep edit", version: repeated.version };
  if (sent.textHash === article.textHash) return { kind: "agreed" };

  return {
    kind: "conflict",
    reason: "The article was edited on the site, and this text is not based on that edit.",
  };
}

/** The revision whose text the sender is merely sending again. After an adoption it may know any of them. */
function repeatedRevision(db: Db, article: Article, link: Link, textHash: string) {
  if (link.acceptedHash === null) return firstRevisionWithText(db, article.id, textHash);
  return link.acceptedHash === textHash ? findRevision(db, article.id, link.acceptedVersion) : undefined;
}
