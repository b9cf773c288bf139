import type { Db } from "../../db/db.ts";
import { articleNamedBy } from "../addresses/addresses.ts";
import { type Article, findArticle } from "../articles/article.ts";
import { findRevision } from "../articles/revisions.ts";
import { believableTime, isOlder } from "../sender-state/order.ts";
import { recordFor, recordOfArticle, saveRecord, type SenderRecord } from "../sender-state/sender-records.ts";
import { readSettings } from "../structure/settings.ts";
import { dayOf } from "../values/dates.ts";
import { setOwnership } from "../write/store.ts";
import type { Delivery } from "./delivery.ts";
import { whyClosedToSender } from "./sender-access.ts";

interface Claim {
  sender: string;
  senderId: string;
  articleId: string;
  occurredAt: number;
  /** Where the sender believes the article to be. The owner may have moved it since the export. */
  path?: string;
}

/** Lets a sender manage an article of ours. Returns the reason if it may not. */
export function adopt(db: Db, claim: Claim): string | undefined {
  const article = findArticle(db, claim.articleId);
  if (!article) return "The site has no such article.";
  const { articleId: alreadyFor } = recordFor(db, claim.sender, claim.senderId);
  if (alreadyFor && alreadyFor !== article.id)
    return "This id already stands for another of the site's articles.";
  const current = recordOfArticle(db, article.id);
  const last = { occurredAt: current?.adoptedAt ?? null };
  if (!alreadyFor && isOlder({ occurredAt: believableTime(claim.occurredAt, last) }, last))
    return "A later adoption has replaced this one.";
  const reason =
    article.state.status === "live"
      ? whyClosedToSender(db, article, claim.sender)
      : "The article is not live.";
  if (!reason && !alreadyFor) bind(db, article, claim);
  return reason;
}

/**
 * The record of the article that a delivery is about. If the id is new, but the text is based on a version of our own
 * article at that path, the sender has adopted the article and its call to say so was lost. It is adopted now.
 */
export function recordOfDelivery(
  db: Db,
  { sender, senderId, occurredAt, basedOn, details }: Delivery,
): SenderRecord {
  const record = recordFor(db, sender, senderId);
  if (record.articleId || !basedOn) return record;
  const article = articleNamedBy(db, details.path);
  if (!article || !findRevision(db, article.id, basedOn)) return record;
  // An earlier adoption under another id gives way, unless that id has delivered a text.
  if (recordOfArticle(db, article.id)?.acceptedHash) return record;
  // One that the owner has taken down since is bound too, and rule 10 then keeps the text for the owner.
  if (article.state.status === "live" && whyClosedToSender(db, article, sender)) return record;
  return bind(db, article, { sender, senderId, articleId: article.id, occurredAt, path: details.path });
}

function bind(
  db: Db,
  article: Article,
  { sender, senderId, articleId, occurredAt, path }: Claim,
): SenderRecord {
  // The sender will send back what it read in the export. Recording that as already sent keeps it from
  // undoing a change that the owner has made since.
  const details = {
    path: path ?? article.state.path,
    type: article.state.type,
    datePublished: dayOf(article.state.datePublished, readSettings(db).timeZone),
  };
  const record = {
    ...recordFor(db, sender, senderId),
    articleId,
    adoptedAt: believableTime(occurredAt),
    details,
  };
  saveRecord(db, record);
  setOwnership(db, article, { source: sender });
  return record;
}
