import { sql } from "kysely";
import { alertWhile, findAlert } from "../alerts/alerts.ts";
import type { Db } from "../db/db.ts";
import type { Connections } from "./connections.ts";
import { isOpen } from "./secrets.ts";

const DAY_MS = 86_400_000;
/** A sender is regular once it has delivered on this many days. */
const REGULAR_DAYS = 5;
/** Longer than a long weekend. */
const SHORTEST_SILENCE_MS = 4 * DAY_MS;

/** Warns of each regular sender that has been silent for three times its usual pause. Its next delivery ends that. */
export async function checkQuietSenders(db: Db, connections: Connections): Promise<void> {
  for (const sender of connections.senders) {
    const key = `quiet ${sender.name}`;
    const isInUse = isOpen(sender, connections.secretsOf(sender));
    // An alert outlasts the log entries that it was raised from.
    await alertWhile(db, isInUse && (Boolean(findAlert(db, key)) || isQuiet(db, sender.name)), {
      key,
      kind: "quiet",
      title: `${sender.title} has gone quiet`,
      advice: `It used to deliver regularly, and has stopped. Check its plan, its schedule and its webhook in ${sender.title}.`,
      link: `/connections/${sender.name}`,
    });
  }
}

function isQuiet(db: Db, sender: string): boolean {
  const days = db.all(
    db
      .selectFrom("deliveryLog")
      .select(sql<number>`max(receivedAt)`.as("at"))
      .where("sender", "=", sender)
      .where("senderId", "is not", null)
      .groupBy(sql`receivedAt / ${sql.lit(DAY_MS)}`)
      .orderBy("at", "desc")
      .limit(15),
  );
  if (days.length < REGULAR_DAYS) return false;
  const pauses = days.slice(1).map(({ at }, index) => days[index]!.at - at);
  const usual = pauses.sort((a, b) => a - b)[pauses.length >> 1]!;
  return Date.now() - days[0]!.at > Math.max(SHORTEST_SILENCE_MS, 3 * usual);
}
