import { hash, randomBytes } from "node:crypto";
import type { Db } from "../../db/db.ts";
import { findImage } from "../../media/images.ts";
import { Refusal } from "../../refusal.ts";
import { type Article, type ArticleState, findArticle } from "../articles/article.ts";
import { stateAt } from "../articles/revisions.ts";
import { imagesIn } from "../derived/page-index.ts";

const MOST_DAYS = 30;

/** What readers have needs no link, and what was taken down is for nobody. */
export const canBeShared = ({ state, review }: Article): boolean =>
  state.status !== "withdrawn" && (state.status !== "live" || review !== null);

/** Returns the link's token. Only its hash is stored, so a copy of the database opens no link. */
export function createShareLink(db: Db, article: Article, days: number, createdBy: string): string {
  if (!canBeShared(article))
    throw new Refusal("invalid", "Only a version that is not public yet can be shared.");
  if (!Number.isInteger(days) || days < 1 || days > MOST_DAYS)
    throw new Refusal("invalid", `A link lasts from 1 to ${MOST_DAYS} days.`);
  const token = randomBytes(24).toString("base64url");
  const row = {
    articleId: article.id,
    version: article.version,
    createdBy,
    expiresAt: Date.now() + days * 86_400_000,
  };
  db.run(db.deleteFrom("shareLinks").where("expiresAt", "<", Date.now()));
  db.run(db.insertInto("shareLinks").values({ tokenHash: hash("sha256", token), ...row }));
  return token;
}

const unexpired = (db: Db) => db.selectFrom("shareLinks").selectAll().where("expiresAt", ">", Date.now());

export const shareLinksOf = (db: Db, articleId: string) =>
  db.all(unexpired(db).where("articleId", "=", articleId).orderBy("expiresAt"));

export function revokeShareLink(db: Db, tokenHash: string): void {
  db.run(db.deleteFrom("shareLinks").where("tokenHash", "=", tokenHash));
}

/** The version that a token opens. While an article is taken down, none of its links works. */
export function sharedState(db: Db, token: string): ArticleState | undefined {
  const link = db.get(unexpired(db).where("tokenHash", "=", hash("sha256", token)));
  if (!link || findArticle(db, link.articleId)?.state.status === "withdrawn") return undefined;
  return stateAt(db, link.articleId, link.version);
}

export function isSharedImage(db: Db, token: string, imageHash: string): boolean {
  const state = sharedState(db, token);
  return state !== undefined && imagesIn(state).some((source) => findImage(db, source)?.hash === imageHash);
}
