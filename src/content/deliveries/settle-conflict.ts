import type { Writer } from "../../db/audit-log.ts";
import type { Db } from "../../db/db.ts";
import type { Article, ArticleState } from "../articles/article.ts";
import { findRevision, listRevisions, stateAt } from "../articles/revisions.ts";
import { hashText, isSame } from "../articles/text.ts";
import { bySender } from "../articles/writer.ts";
import { recordAccepted, recordFor } from "../sender-state/sender-records.ts";
import type { SiteUrl } from "../values/site-url.ts";
import { saveEdit } from "../write/edit.ts";
import { storeArticle } from "../write/store.ts";
import { applyDelivery } from "./apply-delivery.ts";
import { dropRefusedText, type RefusedText } from "./conflicts.ts";
import { markDeclined, textToMergeFrom } from "./refused-history.ts";

/** The live article, the refused text, and the revision that both grew from. */
export function sidesOfConflict(db: Db, article: Article, refused: RefusedText) {
  const revision = findRevision(db, article.id, refused.baseVersion) ?? listRevisions(db, article.id).at(-1)!;
  const ancestor = stateAt(db, article.id, revision.version)!;
  const { lang, copy, translations } = refused.delivery.rereads
    ? ancestor
    : textToMergeFrom(db, article.id, revision);
  // Only an edit is in dispute. The owner's cover, tags and the like last as they would through any delivery.
  const { path, category } = ancestor;
  const base = { ...article.state, lang, copy, translations, path, category };
  return { base, mine: article.state, theirs: withRefusedText(db, base, refused) };
}

function withRefusedText(db: Db, state: ArticleState, { delivery }: RefusedText): ArticleState {
  const terms = {
    lastSent: recordFor(db, delivery.sender, delivery.senderId),
    textHash: hashText(delivery.text),
    replace: true,
  };
  return {
    ...applyDelivery({ state, textHash: hashText(state) }, delivery, terms),
    status: state.status,
    redirectTo: state.redirectTo,
  };
}

/**
 * Rule 7: the owner has decided. Unless that changes nothing, the sender's text enters the history first and the
 * decision follows as an edit to it. So the next conflict starts from there, and taking theirs leaves no edit behind.
 */
export function settleConflict(
  db: Db,
  siteUrl: SiteUrl,
  article: Article,
  refused: RefusedText,
  decided: ArticleState,
  writer: Writer,
): void {
  const { delivery } = refused;
  dropRefusedText(db, article, delivery.occurredAt);
  if (isSame(decided, article.state)) return markDeclined(db, article.id, delivery);

  const state = { ...withRefusedText(db, article.state, refused), path: decided.path };
  const theirs = storeArticle(db, article, {
    state,
    ownership: { unseenEdit: null },
    writer: bySender(delivery.sender),
    sendersWords: "unfinished",
  });
  const accepted = { articleId: article.id, acceptedHash: theirs.textHash, acceptedVersion: theirs.version };
  recordAccepted(db, recordFor(db, delivery.sender, delivery.senderId), delivery, accepted);
  saveEdit(db, siteUrl, { ...decided, id: article.id, version: theirs.version }, writer, "chosen");
}
