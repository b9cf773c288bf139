// Tells a static host's deploy hook that what readers get has changed.
import type { Db } from "../db/db.ts";
import { prepared } from "../db/prepared.ts";
import { Refusal } from "../refusal.ts";
import { FETCH_POLICIES, guardedRequest } from "./guarded-fetch.ts";
import { enqueue, TryLater } from "./queue.ts";

/** A burst of changes ends with this much quiet. One that goes on, such as an import, is cut off after a minute. */
const QUIET_MS = 3000;
const LONGEST_BURST_MS = 60_000;

const selectBurst = prepared((db) => db.selectFrom("rebuildHook").selectAll());

export const hasRebuildHook = (db: Db): boolean => db.get(selectBurst({})) !== undefined;

/** The server records whether it has a hook, so that commands, which may lack its environment, note their changes too. */
export async function rememberRebuildHook(db: Db, isSet: boolean): Promise<void> {
  if (isSet === hasRebuildHook(db)) return;
  await db.write(() => {
    db.run(db.deleteFrom("rebuildHook"));
    db.run(db.deleteFrom("jobs").where("kind", "=", "rebuild"));
    if (isSet) db.run(db.insertInto("rebuildHook").defaultValues());
  });
}

/** Call it inside the write that makes the change, so that no crash can come between the two. */
export function notePublicChange(db: Db): void {
  const burst = db.get(selectBurst({}));
  const now = Date.now();
  if (burst) db.run(db.updateTable("rebuildHook").set({ firstAt: burst.firstAt ?? now, lastAt: now }));
}

export async function queueRebuildIfDue(db: Db): Promise<void> {
  const { firstAt, lastAt } = db.get(selectBurst({})) ?? {};
  const now = Date.now();
  if (!firstAt || !lastAt || now < Math.min(lastAt + QUIET_MS, firstAt + LONGEST_BURST_MS)) return;
  await db.write(() => {
    db.run(db.updateTable("rebuildHook").set({ firstAt: null, lastAt: null }));
    enqueue(db, "rebuild", "", { askedAt: now });
  });
}

/** The owner has named the hook, so it may be on a private network. Its address is a secret, and is in no error. */
export const callRebuildHook = (address: string) => async (_: object, signal: AbortSignal) => {
  const response = await guardedRequest(new URL(address), FETCH_POLICIES.any, signal, {});
  const { statusCode = 0, headers } = response.destroy();
  const answer = `POSTERN_REBUILD_URL answered ${statusCode}.`;
  if (statusCode === 429 || statusCode >= 500) throw new TryLater(answer, headers["retry-after"]);
  if (statusCode >= 300) throw new Refusal("invalid", answer);
};
