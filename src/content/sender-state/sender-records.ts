import type { Db } from "../../db/db.ts";
import { inserter, prepared } from "../../db/prepared.ts";
import { flag, type Tables } from "../../db/tables.ts";
import { type Article, type Details, findArticle } from "../articles/article.ts";
import type { Delivery } from "../deliveries/delivery.ts";
import { parseJson } from "../values/unicode.ts";
import { isOlder } from "./order.ts";

/** What a sender last told us about one of its articles. */
export interface SenderRecord extends Omit<Tables["senderRecords"], "details" | "standsIn" | "rereads"> {
  details: Partial<Details>;
  standsIn: boolean;
  rereads: boolean;
}

const selectRecord = prepared((db, key: { sender: string; senderId: string }) =>
  db
    .selectFrom("senderRecords")
    .selectAll()
    .where((record) => record.and(key)),
);
const replaceRecord = inserter("senderRecords", "replaceInto");

const parsed = (row: Tables["senderRecords"] | undefined): SenderRecord | undefined =>
  row && {
    ...row,
    details: parseJson(row.details),
    standsIn: Boolean(row.standsIn),
    rereads: Boolean(row.rereads),
  };

export const recordOfArticle = (db: Db, articleId: string) =>
  parsed(db.get(db.selectFrom("senderRecords").selectAll().where("articleId", "=", articleId)));

export const articleOfRecord = (db: Db, { articleId }: SenderRecord): Article | undefined =>
  articleId ? findArticle(db, articleId) : undefined;

/** A blank record if the sender has never named this id. */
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
    status: null,
    standsIn: false,
    rereads: false,
  };

/** An article has one record, so this replaces any that it had under another id. */
export function saveRecord(db: Db, record: SenderRecord): void {
  db.run(
    replaceRecord({
      ...record,
      details: JSON.stringify(record.details),
      standsIn: flag(record.standsIn),
      rereads: flag(record.rereads),
    }),
  );
}

/** Notes that the sender's text in this delivery has been accepted, and is in `version` of the article. */
export function recordAccepted(
  db: Db,
  record: SenderRecord,
  delivery: Delivery,
  accepted: { articleId: string; acceptedHash: string; acceptedVersion: string },
): void {
  const { details, status = "live", standsIn = false, rereads = false, occurredAt, rev = null } = delivery;
  const order = isOlder(delivery, record) ? {} : { occurredAt, rev };
  saveRecord(db, { ...record, ...accepted, ...order, details, status, standsIn, rereads });
}
