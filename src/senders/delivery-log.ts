import type { Db } from "../db/db.ts";
import { inserter, prepared } from "../db/prepared.ts";
import type { Reply, Task } from "./sender.ts";

const ENTRIES_KEPT = 5000;

const insertEntry = inserter("deliveryLog");
const deleteUpTo = prepared((db, { id }: { id: number }) =>
  db.deleteFrom("deliveryLog").where("id", "<=", id),
);

/** Only verified requests come here, so a stranger can neither grow the log nor push entries out of it. */
export function logDelivery(
  db: Db,
  sender: string,
  task: Pick<Task, "event" | "subject">,
  reply: Reply,
): void {
  const { lastInsertRowid } = db.run(
    insertEntry({
      receivedAt: Date.now(),
      sender,
      event: task.event.slice(0, 100),
      subject: typeof task.subject === "string" ? task.subject.slice(0, 300) : null,
      status: reply.status,
      outcome: reply.outcome,
      reason: [reply.reason ?? [], reply.dropped ?? []].flat().join(" ").slice(0, 1000) || null,
    }),
  );
  db.run(deleteUpTo({ id: Number(lastInsertRowid) - ENTRIES_KEPT }));
}

/** The newest first. */
export function recentDeliveries(
  db: Db,
  { sender, before, limit }: { sender?: string; before?: number; limit: number },
) {
  const entries = db
    .selectFrom("deliveryLog")
    .selectAll()
    .where("id", "<", before || Infinity);
  return db.all((sender ? entries.where("sender", "=", sender) : entries).orderBy("id", "desc").limit(limit));
}
