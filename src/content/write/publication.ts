import type { Db } from "../../db/db.ts";
import { Refusal } from "../../refusal.ts";
import type { Article, ArticleState } from "../articles/article.ts";
import { listRevisions, wasEverLive } from "../articles/revisions.ts";

/** A draft that was given no date is stamped with the time of its saving, to within this much. */
const STAMP_MS = 5000;
/** A sender's clock may run this much fast without its article counting as scheduled. */
const CLOCK_SKEW_MS = 60_000;

const hasBeenLive = (db: Db, article: Article | undefined) =>
  article !== undefined && (article.state.status === "live" || wasEverLive(db, article.id));

const isStamp = (db: Db, { id, state: { datePublished } }: Article) =>
  datePublished.endsWith("Z") &&
  listRevisions(db, id).some(({ createdAt }) => Math.abs(createdAt - Date.parse(datePublished)) < STAMP_MS);

/**
 * The date of an article that the owner saves. When it first goes live it is dated now, unless someone chose
 * a date in the past for it. `chosen` is the date that comes with this save, if any.
 */
export function dateOnSaving(
  db: Db,
  before: Article | undefined,
  state: ArticleState,
  chosen?: string,
): string {
  const { status, datePublished } = state;
  if (chosen && chosen !== before?.state.datePublished) return chosen;
  const isFuture = Date.parse(datePublished) > Date.now();
  if (status === "scheduled" && before?.state.status !== "scheduled" && !isFuture)
    throw new Refusal("invalid", "datePublished: a scheduled article needs one that is still to come.");
  const isFirstTime = before && status === "live" && !hasBeenLive(db, before);
  return isFirstTime && (isFuture || isStamp(db, before)) ? new Date().toISOString() : datePublished;
}

/** A sender's date in the future schedules its article. Once the article has been live, it keeps its date. */
export function publicationOnDelivery(
  db: Db,
  before: Article | undefined,
  sent: { isDraft: boolean; date?: string; occurredAt: number },
): Pick<ArticleState, "status"> & { datePublished?: string } {
  const status = sent.isDraft ? "draft" : "live";
  if (hasBeenLive(db, before)) return { status };
  if (sent.isDraft) return { status, datePublished: sent.date };
  const isLater = sent.date && Date.parse(sent.date) > Date.now() + CLOCK_SKEW_MS;
  return {
    status: isLater ? "scheduled" : status,
    datePublished: sent.date ?? new Date(sent.occurredAt).toISOString(),
  };
}
