import type { Db } from "../../db/db.ts";
import { inserter, prepared } from "../../db/prepared.ts";
import type { Tables } from "../../db/tables.ts";
import { type Article, type Details, findArticle } from "../articles/article.ts";

/** What a sender last told us about one of its articles. */
export interface SenderRecord {
  sender: string;
  senderId: string;
  articleId: string | null;
  adoptedAt: number | null;
  occurredAt: number | null;
  rev: number | null;
  /** The sender's last accepted text, and the version that holds it. Null until its first delivery. */
  acceptedHash: string | null;
  acceptedVersion: string | null;
  details: Partial<Details>;
}

const selectRecord = prepared((db, key: { sender: string; senderId: string }) =>
  db
    .selectFrom("links")
    .selectAll()
    .where((record) => record.and(key)),
);
const replaceRecord = inserter("links", "replaceInto");

const parsed = (row: Tables["links"] | undefined): SenderRecord | undefined =>
  row && { ...row, details: JSON.parse(row.details) };

export const recordOfArticle = (db: Db, articleId: string) =>
  parsed(db.get(db.selectFrom("links").selectAll().where("articleId", "=", articleId)));

export const articleOfRecord = (db: Db, { articleId }: SenderRecord): Article | undefined =>
  articleId ? findArticle(db, articleId) : undefined;

/** A blank link where the sender has never named this id. */
export const recordFor = (db: Db, sender: string, senderId: string): SenderRecord =>
  parsed(db.get(selectRecord({ sender, senderId }))) ?? {
    sender,
    senderId,
    articleId: null,
    adoptedAt: null,
    occurredAt: null,
    rev: null,
    acceptedHash: null,
    acceptedVersion: null,
    details: {},
  };

/** An article has one link, so this replaces any that it had under another id. */
export function saveRecord(db: Db, record: SenderRecord): void {
  db.run(replaceRecord({ ...record, details: JSON.stringify(record.details) }));
}
