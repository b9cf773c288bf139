import type { Article } from "../../content/article.ts";
import type { Delivery } from "../../content/delivery.ts";
import { type Link, linkFor, saveLink } from "../../content/links.ts";
import { isOlder } from "../../content/order.ts";
import { findRefusedText } from "../../content/refused-texts.ts";
import { stateAt } from "../../content/revisions.ts";
import { type Copy, copiesOf, type Text } from "../../content/text.ts";
import type { Db } from "../../db/db.ts";
import { Refusal } from "../../refusal.ts";

/** Each translation has its own order, apart from its original's. */
export function isLateTranslation(db: Db, sender: string, id: string, occurredAt: number): boolean {
  const link = linkFor(db, sender, `translation ${id}`);
  if (isOlder({ occurredAt }, link)) return true;
  saveLink(db, { ...link, occurredAt });
  return false;
}

/** Languages arrive one at a time, in any order. Each joins what the platform has sent of the others. */
export function joined(
  db: Db,
  own: Delivery,
  link: Link,
  before: Article | undefined,
  isTranslation: boolean,
): Delivery {
  const refused = before && findRefusedText(db, before.id)?.delivery;
  const sent: Text | undefined =
    refused?.text ??
    (before && link.acceptedVersion ? stateAt(db, before.id, link.acceptedVersion) : undefined);
  // Until its original arrives, the first translation stands in for it.
  const hasStandIn = Boolean((refused ?? link).details.extra?.standsIn);
  const copies = sent ? copiesOf(sent).slice(isTranslation || hasStandIn ? 0 : 1) : [];
  const others = (main: string): Record<string, Copy> =>
    Object.fromEntries([...copies, [own.text.lang, own.text.copy]].filter(([lang]) => lang !== main));
  if (!isTranslation)
    return {
      ...own,
      text: { ...own.text, translations: others(own.text.lang) },
      details: { ...own.details, extra: {} },
    };

  const occurredAt = Math.max(link.occurredAt ?? 0, refused?.occurredAt ?? 0);
  if (!sent || !before || (hasStandIn && sent.lang === own.text.lang)) {
    return {
      ...own,
      occurredAt,
      text: { ...own.text, translations: others(own.text.lang) },
      details: { ...own.details, extra: { standsIn: true } },
    };
  }
  if (sent.lang === own.text.lang)
    throw new Refusal("invalid", `A translation needs another language than its original's, ${sent.lang}.`);
  // A translation has no state of its own, so one that is not ready is left out.
  const translations = own.status === "live" ? others(sent.lang) : sent.translations;
  const details = refused?.details ?? { ...own.details, ...link.details };
  return {
    ...own,
    occurredAt,
    status: before.state.status,
    text: { lang: sent.lang, copy: sent.copy, translations },
    details,
  };
}
