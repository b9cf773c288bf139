import { sql } from "kysely";
import type { Db } from "../../db/db.ts";
import { findArticle } from "../articles/article.ts";
import { type Finding, isWaiting } from "../articles/review.ts";
import { headline } from "../articles/text.ts";
import type { HubReview } from "./judge-hub.ts";

/** An article or a hub that waits, as the Inbox and `postern review list` show it. */
export interface Waiting {
  kind: "article" | "update" | "hub";
  /** An article's id, or a hub's path. */
  id: string;
  version: string;
  path: string;
  title: string;
  sender: string;
  since: number;
  findings: Finding[];
  /** It has passed, and goes live by itself once another article has left its address. */
  blocked: boolean;
}

const waitingArticles = (db: Db) => db.selectFrom("reviews").where("stage", "in", ["waiting", "blocked"]);
const waitingHubs = (db: Db) =>
  db
    .selectFrom("hubs")
    .where("review", "is not", null)
    .where(sql`review ->> 'isRejected'`, "is", null);

export const countWaiting = (db: Db): number =>
  db.get(waitingArticles(db).select(db.fn.countAll<number>().as("count")))!.count +
  db.get(waitingHubs(db).select(db.fn.countAll<number>().as("count")))!.count;

/** The longest-waiting first. */
export function listWaiting(db: Db, limit = -1, since = 0): Waiting[] {
  const articles = db.all(
    waitingArticles(db)
      .select("articleId")
      .where("since", ">", since)
      .orderBy("since")
      .orderBy("articleId")
      .limit(limit),
  );
  const hubs = db.all(
    waitingHubs(db)
      .select("path")
      .where(sql`review ->> 'since'`, ">", since)
      .limit(limit),
  );
  const all = [...articles.map(({ articleId }) => articleId), ...hubs.map(({ path }) => path)];
  const sorted = all.flatMap((id) => findWaiting(db, id) ?? []).sort((a, b) => a.since - b.since);
  return limit < 0 ? sorted : sorted.slice(0, limit);
}

/** By an article's id or a hub's path. */
export function findWaiting(db: Db, id: string): Waiting | undefined {
  const hub = db.get(waitingHubs(db).select(["name", "review"]).where("path", "=", id));
  if (hub) {
    const { version, sender, since, findings }: HubReview = JSON.parse(hub.review!);
    return { kind: "hub", id, version, path: id, title: hub.name!, sender, since, findings, blocked: false };
  }
  const article = findArticle(db, id);
  if (!article?.review || !isWaiting(article.review)) return undefined;
  const { version, state, ownership, review } = article;
  return {
    kind: review.published ? "update" : "article",
    id,
    version,
    path: state.path,
    title: headline(state.copy),
    sender: ownership.source,
    since: review.since,
    findings: review.findings,
    blocked: review.stage === "blocked",
  };
}
