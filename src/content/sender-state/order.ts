import type { Db } from "../../db/db.ts";

export interface Order {
  occurredAt: number;
  rev?: number | null;
}

/** How far a sender's clock may be from ours. */
const CLOCK_DRIFT_MS = 5 * 60_000;

/**
 * The time by which a delivery is ordered. One that lies in the future would make every later delivery look
 * outdated, so it counts as just before now: after what has arrived, and before whatever comes next.
 */
export function believableTime(occurredAt: number, last?: { occurredAt: number | null }): number {
  if (occurredAt <= Date.now() + CLOCK_DRIFT_MS) return occurredAt;
  return Math.max(Date.now() - CLOCK_DRIFT_MS, (last?.occurredAt ?? 0) + 1);
}

/** Rule 3: deliveries are ordered by when they occurred, then by `rev`. A tie is not older. */
export function isOlder(delivery: Order, last: { occurredAt: number | null; rev?: number | null }): boolean {
  if (last.occurredAt === null) return false;
  if (delivery.occurredAt !== last.occurredAt) return delivery.occurredAt < last.occurredAt;
  return delivery.rev != null && last.rev != null && delivery.rev < last.rev;
}

/** A translation that is delivered by itself has an order of its own. Unless it is late, its time is recorded. */
export function isLateTranslation(db: Db, sender: string, senderId: string, stated: number): boolean {
  const last = db.get(
    db
      .selectFrom("translationTimes")
      .select("occurredAt")
      .where((row) => row.and({ sender, senderId })),
  );
  const occurredAt = believableTime(stated, last);
  if (last && isOlder({ occurredAt }, last)) return true;
  db.run(db.replaceInto("translationTimes").values({ sender, senderId, occurredAt }));
  return false;
}
