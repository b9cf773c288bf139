import type { Article, Status } from "../../content/articles/article.ts";
import type { Delivery } from "../../content/deliveries/delivery.ts";
import { type SenderRecord, recordFor, saveRecord } from "../../content/sender-state/sender-records.ts";
import { isOlder } from "../../content/sender-state/order.ts";
import { findRefusedText } from "../../content/deliveries/conflicts.ts";
import { stateAt } from "../../content/articles/revisions.ts";
import { copiesOf, type Text } from "../../content/articles/text.ts";
import type { Db } from "../../db/db.ts";
import { Refusal } from "../../refusal.ts";

/** Each translation has its own order, apart from its original's. */
export function isLateTranslation(db: Db, sender: string, id: string, occurredAt: number): boolean {
  const record = recordFor(db, sender, `translation ${id}`);
  if (isOlder({ occurredAt }, record)) return true;
  saveRecord(db, { ...record, occurredAt });
  return false;
}

/** What the platform has sent of an article so far, whether it was accepted or refused. */
interface SentSoFar extends Pick<Delivery, "text" | "occurredAt"> {
  details: SenderRecord["details"];
  status: Status;
}

export function sentSoFar(db: Db, record: SenderRecord, article: Article | undefined): SentSoFar | undefined {
  if (!article) return undefined;
  const refused = findRefusedText(db, article.id)?.delivery;
  const text = refused?.text ?? (record.acceptedVersion && stateAt(db, article.id, record.acceptedVersion));
  if (!text) return undefined;
  return {
    text,
    details: (refused ?? record).details,
    occurredAt: Math.max(record.occurredAt ?? 0, refused?.occurredAt ?? 0),
    status: article.state.status,
  };
}

/** An original keeps the translations that came before it. */
export function asOriginal(own: Delivery, sent: SentSoFar | undefined): Delivery {
  const standIn = sent?.details.extra;
  const keepsFirst = standIn?.standsIn && !standIn.isDraft;
  const others = sent ? copiesOf(sent.text).slice(keepsFirst ? 0 : 1) : [];
  return {
    ...own,
    text: withTranslations(own.text, Object.fromEntries(others)),
    details: { ...own.details, extra: {} },
  };
}

/** A translation joins its original, and the first one stands in for an original that has not arrived. */
export function asTranslation(own: Delivery, sent: SentSoFar | undefined): Delivery {
  const { lang, copy } = own.text;
  if (!sent || (sent.details.extra?.standsIn && sent.text.lang === lang)) {
    return {
      ...own,
      // Its own time must not make the original look late.
      occurredAt: sent?.occurredAt ?? 0,
      text: withTranslations(own.text, sent?.text.translations ?? {}),
      details: { ...own.details, extra: { standsIn: true, isDraft: own.status === "draft" } },
    };
  }
  if (sent.text.lang === lang)
    throw new Refusal("invalid", `A translation needs another language than its original's, ${lang}.`);
  // A translation has no state of its own, so one that is not ready is left out.
  const added = own.status === "live" && { [lang]: copy };
  return {
    ...own,
    occurredAt: sent.occurredAt,
    status: sent.status,
    text: withTranslations(sent.text, { ...sent.text.translations, ...added }),
    details: { path: own.details.path, ...sent.details },
  };
}

function withTranslations({ lang, copy }: Text, copies: Text["translations"]): Text {
  const { [lang]: _original, ...translations } = copies;
  return { lang, copy, translations };
}
