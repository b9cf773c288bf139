import * as z from "zod";
import type { Db } from "../../db/db.ts";
import * as field from "../values/fields.ts";

export const TOPIC_STATUSES = ["queued", "planned", "rejected"] as const;

export const topicSchema = z.object({
  keyword: field.name,
  status: z.enum(TOPIC_STATUSES).default("queued"),
  volume: field.unlessBlank(z.int().min(0)),
  type: field.unlessBlank(field.name),
  reason: field.unlessBlank(field.name),
});

export type Topic = z.output<typeof topicSchema>;

/** Adds a topic, or changes the one with this keyword in any letter case. */
export function saveTopic(db: Db, topic: Topic): void {
  const row = { ...topic, changedAt: Date.now() };
  db.run(
    db
      .insertInto("topics")
      .values({ ...row, key: topic.keyword.normalize("NFC").toLowerCase() })
      .onConflict((conflict) => conflict.doUpdateSet(row)),
  );
}

/** While the site writes a type of its own, that type's queued topics are the owner's to-do list. */
export function exportableTopics(
  db: Db,
  sender: string,
  page: { after: number; limit: number; since?: number },
) {
  const writtenHere = db
    .selectFrom("types")
    .select("key")
    .where("introducedBy", "!=", sender)
    .where("handedOver", "=", 0);
  return db.all(
    db
      .selectFrom("topics")
      .selectAll()
      .where("id", ">", page.after)
      .where("changedAt", ">=", page.since ?? 0)
      .where((eb) =>
        eb.or([eb("status", "!=", "queued"), eb("type", "is", null), eb("type", "not in", writtenHere)]),
      )
      .orderBy("id")
      .limit(page.limit),
  );
}

/** Marks a type's queued topics as changed, so that a sender which asks only for changes gets them. */
export function releaseTopics(db: Db, type: string): void {
  db.run(
    db
      .updateTable("topics")
      .set({ changedAt: Date.now() })
      .where("type", "=", type)
      .where("status", "=", "queued"),
  );
}

/** The newest first, starting below the id `before` if that is not 0. */
export const listTopics = (db: Db, before: number, limit: number) =>
  db.all(
    db
      .selectFrom("topics")
      .selectAll()
      .where("id", "<", before || Infinity)
      .orderBy("id", "desc")
      .limit(limit),
  );

export function removeTopic(db: Db, id: number): void {
  db.run(db.deleteFrom("topics").where("id", "=", id));
}
