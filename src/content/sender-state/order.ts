import type { Db } from "../../db/db.ts";

export interface Order {
  occurredAt: number;
  rev?: number | null;
}

/** Rule 3: deliveries are ordered by when they occurred, then by `rev`. A tie is not older. */
export function isOlder(delivery: Order, last: { occurredAt: number | null; rev?: number | null }): boolean {
  if (last.occurredAt === null) return false;
  if (delivery.occurredAt !== last.occurredAt) return delivery.occurredAt < last.occurredAt;
  return delivery.rev != null && last.rev != null && delivery.rev < last.rev;
}

/** A translation that is delivered by itself has an order of its own. Unless it is late, its time is recorded. */
export function isLateTranslation(db: Db, sender: string, senderId: string, occurredAt: number): boolean {
  const { changes } = db.run(
    db
      .insertInto("translationTimes")
      .values({ sender, senderId, occurredAt })
      .onConflict((conflict) => conflict.doUpdateSet({ occurredAt }).where("occurredAt", "<=", occurredAt)),
  );
  return changes === 0;
}
