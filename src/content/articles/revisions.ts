import { sql } from "kysely";
import type { Writer } from "../../db/audit-log.ts";
import type { Db } from "../../db/db.ts";
import { prepared } from "../../db/prepared.ts";
import { type ArticleState, parseState } from "./article.ts";

const revisionsOf = (db: Db, articleId: string) =>
  db
    .selectFrom("revisions")
    .select(["number", "version", "writerKind", "writer", "createdAt", "textHash", "held"])
    .where("articleId", "=", articleId);

const withWriter = <Row extends { writerKind: Writer["kind"]; writer: string }>(row: Row) => ({
  ...row,
  writer: { kind: row.writerKind, name: row.writer },
});

/** The newest first. */
export const listRevisions = (db: Db, articleId: string) =>
  db.all(revisionsOf(db, articleId).orderBy("number", "desc")).map(withWriter);

export const pageOfRevisions = (db: Db, articleId: string, limit: number, before = Infinity) =>
  db
    .all(revisionsOf(db, articleId).where("number", "<", before).orderBy("number", "desc").limit(limit))
    .map(withWriter);

export function findRevision(db: Db, articleId: string, version: string | null | undefined) {
  const row = version && db.get(revisionsOf(db, articleId).where("version", "=", version));
  return row ? withWriter(row) : undefined;
}

export const firstRevisionWithText = (db: Db, articleId: string, textHash: string) =>
  db.get(revisionsOf(db, articleId).where("textHash", "=", textHash).orderBy("number"));

export function stateAt(db: Db, articleId: string, version: string): ArticleState | undefined {
  const row = db.get(revisionsOf(db, articleId).select("state").where("version", "=", version));
  return row && parseState(row.state);
}

const selectState = prepared((db, { articleId, number }: { articleId: string; number: number }) =>
  db.selectFrom("revisions").select("state").where("articleId", "=", articleId).where("number", "=", number),
);

export function stateOfRevision(db: Db, articleId: string, number: number): ArticleState | undefined {
  const row = db.get(selectState({ articleId, number }));
  return row && parseState(row.state);
}

export const wasEverLive = (db: Db, articleId: string): boolean =>
  db.get(revisionsOf(db, articleId).where(sql`state ->> 'status'`, "=", "live")) !== undefined;
