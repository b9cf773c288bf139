import type { Writer } from "../../db/audit-log.ts";
import type { Db } from "../../db/db.ts";
import { prepared } from "../../db/prepared.ts";
import type { Tables } from "../../db/tables.ts";
import type { Article } from "../articles/article.ts";
import { findRevision } from "../articles/revisions.ts";

const selectDecisions = prepared((db, { articleId }: { articleId: string }) =>
  db.selectFrom("decisions").selectAll().where("articleId", "=", articleId).orderBy("id"),
);

/** Every approval and rejection of an article, oldest first. */
export const decisionsOn = (db: Db, articleId: string) => db.all(selectDecisions({ articleId }));

/** A rejected text stays rejected until someone approves that very text. */
export function isRejectedText(db: Db, articleId: string, textHash: string): boolean {
  const last = decisionsOn(db, articleId).findLast(({ textHashes }) =>
    JSON.parse(textHashes).includes(textHash),
  );
  return last?.decision === "rejected";
}

/** After a rejection, the checks alone no longer publish the article. */
export const followsRejection = (db: Db, articleId: string): boolean =>
  decisionsOn(db, articleId).at(-1)?.decision === "rejected";

export function recordDecision(
  db: Db,
  { id, revision }: Article,
  decision: Tables["decisions"]["decision"],
  writer: Writer,
  textHashes: string[],
): void {
  const row = { articleId: id, revision, decision, writer: writer.name, createdAt: Date.now() };
  db.run(db.insertInto("decisions").values({ ...row, textHashes: JSON.stringify(textHashes) }));
}

/** Whether this version holds a sender's words that were never approved. */
export function isUnapprovedVersion(db: Db, articleId: string, version: string): boolean {
  const revision = findRevision(db, articleId, version);
  const approves = (one: ReturnType<typeof decisionsOn>[number]) =>
    one.decision === "approved" && one.revision === revision?.number;
  return Boolean(revision?.held) && !decisionsOn(db, articleId).some(approves);
}

/** The numbers of the revisions that the owner rejected, oldest first. */
export const rejectedRevisions = (db: Db, articleId: string): number[] =>
  decisionsOn(db, articleId)
    .filter(({ decision }) => decision === "rejected")
    .map(({ revision }) => revision);
