import type { Db } from "../../db/db.ts";
import type { Article } from "../articles/article.ts";
import type { Delivery } from "./delivery.ts";
import type { SenderRecord } from "../sender-state/sender-records.ts";
import { stateAt } from "../articles/revisions.ts";
import { copiesOf, mapCopies } from "../articles/text.ts";
import { latestKnownRevision } from "./verdict.ts";

/**
 * Puts back the excerpts that a sender lost on the way: those of the revision that it wrote on. Without them
 * its update would erase the owner's, and a text that it merely repeats would look new.
 */
export function withKnownExcerpts(
  db: Db,
  article: Article,
  record: SenderRecord,
  delivery: Delivery,
): Delivery {
  if (!delivery.knowsNoExcerpts || !copiesOf(article.state).some(([, copy]) => copy.excerpt)) return delivery;
  const base = latestKnownRevision(db, article, record, delivery);
  const known = new Map(copiesOf((base && stateAt(db, article.id, base.version)) ?? article.state));
  const text = mapCopies(delivery.text, (copy, lang) => ({
    ...copy,
    excerpt: copy.excerpt ?? known.get(lang)?.excerpt,
  }));
  return { ...delivery, text };
}
