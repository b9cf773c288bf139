import type { Db } from "../../db/db.ts";
import type { Article } from "../articles/article.ts";
import { stateAt } from "../articles/revisions.ts";
import { hashText, type Text } from "../articles/text.ts";
import { parseJson } from "../values/unicode.ts";
import type { Delivery } from "./delivery.ts";

/** A refused text stays on record when its conflict is over. It is no revision, so it makes no new version. */
export function addToHistory(
  db: Db,
  { id: articleId, revision }: Article,
  refused: Delivery | undefined,
): void {
  if (!refused) return;
  const { sender, text, occurredAt: refusedAt } = refused;
  const row = {
    articleId,
    sender,
    refusedAt,
    revision,
    textHash: hashText(text),
    text: JSON.stringify(text),
  };
  db.run(db.replaceInto("refusedHistory").values(row));
}

/** The owner kept their own text whole. The sender's next changes count from the text that was declined. */
export function markDeclined(db: Db, articleId: string, { text }: Delivery): void {
  const refused = { articleId, textHash: hashText(text) };
  db.run(
    db
      .updateTable("refusedHistory")
      .set({ declined: 1 })
      .where((row) => row.and(refused)),
  );
}

const historyOf = (db: Db, articleId: string) =>
  db.selectFrom("refusedHistory").where("articleId", "=", articleId).orderBy("id", "desc");

/** The newest first, without their words. */
export const listRefusedHistory = (db: Db, articleId: string, limit: number, before = Infinity) =>
  db.all(
    historyOf(db, articleId)
      .select(["id", "sender", "refusedAt", "textHash"])
      .where("id", "<", before)
      .limit(limit),
  );

export function refusedTextInHistory(db: Db, articleId: string, textHash: string): Text | undefined {
  const row = db.get(historyOf(db, articleId).select("text").where("textHash", "=", textHash));
  return row && parseJson(row.text);
}

/**
 * What the changes of a sender that cannot read our text count from: its accepted text, or a later one that the
 * owner has declined. So the owner is not asked about the same words twice.
 */
export function textToMergeFrom(
  db: Db,
  articleId: string,
  accepted: { number: number; version: string },
): Text {
  const declined = db.get(
    historyOf(db, articleId)
      .select("text")
      .where("declined", "=", 1)
      .where("revision", ">", accepted.number)
      .limit(1),
  );
  return declined ? parseJson(declined.text) : stateAt(db, articleId, accepted.version)!;
}
