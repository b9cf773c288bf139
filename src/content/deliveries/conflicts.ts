import type { Db } from "../../db/db.ts";
import { parseJson } from "../values/unicode.ts";
import type { Delivery } from "./delivery.ts";

export interface RefusedText {
  delivery: Delivery;
  baseVersion: string | null;
}

/** Rule 7: the newest refused text waits beside the article for the owner. */
export function keepRefusedText(db: Db, articleId: string, { delivery, baseVersion }: RefusedText): void {
  const { sender, occurredAt } = delivery;
  const row = { sender, occurredAt, baseVersion, delivered: JSON.stringify(delivery) };
  db.run(
    db
      .insertInto("refusedTexts")
      .values({ articleId, ...row, keptAt: Date.now() })
      .onConflict((conflict) => conflict.doUpdateSet(row).where("occurredAt", "<=", occurredAt)),
  );
  db.changes.touch("alerts");
}

export function findRefusedText(db: Db, articleId: string): RefusedText | undefined {
  const row = db.get(db.selectFrom("refusedTexts").selectAll().where("articleId", "=", articleId));
  return row && { delivery: parseJson(row.delivered), baseVersion: row.baseVersion };
}

/** Drops the refused text, unless it is newer than `occurredAt`. */
export function dropRefusedText(db: Db, articleId: string, occurredAt: number): void {
  db.run(
    db.deleteFrom("refusedTexts").where("articleId", "=", articleId).where("occurredAt", "<=", occurredAt),
  );
}

export const countRefusedTexts = (db: Db): number =>
  db.get(db.selectFrom("refusedTexts").select(db.fn.countAll<number>().as("count")))?.count ?? 0;

export const listRefusedTexts = (db: Db, limit: number, since = 0) =>
  db.all(
    db
      .selectFrom("refusedTexts")
      .crossJoin("pages")
      .whereRef("pages.articleId", "=", "refusedTexts.articleId")
      .select(["pages.articleId", "title", "sender", "occurredAt", "keptAt"])
      .where("keptAt", ">", since)
      .where("original", "=", 1)
      .orderBy("keptAt")
      .limit(limit),
  );
