import type { Db } from "../db/db.ts";
import { TEST_FAILED, UNSIGNED_TEST } from "./delivery-log.ts";

/** Whether a test or an article has really got through, from this sender or from any. */
export function hasSucceeded(db: Db, sender?: string): boolean {
  const good = db
    .selectFrom("deliveryLog")
    .select("id")
    .where("status", "=", 200)
    .where("outcome", "not in", [TEST_FAILED, UNSIGNED_TEST]);
  return db.get((sender ? good.where("sender", "=", sender) : good).limit(1)) !== undefined;
}
