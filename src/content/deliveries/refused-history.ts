import type { Db } from "../../db/db.ts";
import type { Article } from "../articles/article.ts";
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
export const listRefusedHistory = (db: Db, articleId: string) =>
  db.all(historyOf(db, articleId).select(["id", "sender", "refusedAt", "revision"]));

export function refusedTextInHistory(db: Db, articleId: string, id: number): Text | undefined {
  const row = db.get(historyOf(db, articleId).select("text").where("id", "=", id));
  return row && parseJson(row.text);
}

/** The last text that the owner has declined since this revision was made. */
export function lastDeclinedText(db: Db, articleId: string, since: number): Text | undefined {
  const row = db.get(
    historyOf(db, articleId).select("text").where("declined", "=", 1).where("revision", ">=", since),
  );
  return row && parseJson(row.text);
}
