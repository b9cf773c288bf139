import type { Db } from "../../db/db.ts";
import { inserter, prepared } from "../../db/prepared.ts";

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

interface Receipt {
  sender: string;
  deliveryId: string;
  /** For an id that many deliveries share: only one with the last accepted digest is a repeat. */
  digest?: string;
}

const selectReceipt = prepared((db, key: Omit<Receipt, "digest">) =>
  db
    .selectFrom("receipts")
    .select(["answer", "digest"])
    .where((row) => row.and(key)),
);
const replaceReceipt = inserter("receipts", "replaceInto");

/** Rule 2: a repeat of an accepted delivery gets the first answer again, and changes nothing. */
export function unlessRepeated<Answer extends { status: number; outcome: string }>(
  db: Db,
  { digest, ...key }: Receipt,
  deliver: () => Answer,
): Answer {
  const first = db.get(selectReceipt(key));
  if (first && first.digest === (digest ?? null)) return { ...JSON.parse(first.answer), outcome: "repeat" };
  const answer = deliver();
  if (answer.status === 200)
    db.run(replaceReceipt({ ...key, digest: digest ?? null, answer: JSON.stringify(answer) }));
  return answer;
}
