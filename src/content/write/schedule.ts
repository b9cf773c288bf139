import type { Db } from "../../db/db.ts";
import { findClash, findClashForSender, freePath } from "../addresses/addresses.ts";
import { findArticle } from "../articles/article.ts";
import { SCHEDULE } from "../articles/writer.ts";
import { isStillToCome } from "./publication.ts";
import { storeArticle } from "./store.ts";

/** More than any two time zones are apart. */
const NEAR_MS = 27 * 3_600_000;

export async function publishDueArticles(db: Db): Promise<void> {
  // A bare day begins by the site's time zone, which may change. So the query finds only those that are near.
  const near = db
    .selectFrom("articles")
    .select(["id", "publishOn"])
    .where("publishOn", "<", new Date(Date.now() + NEAR_MS).toISOString());
  const due = db.all(near).filter(({ publishOn }) => !isStillToCome(db, publishOn!));
  await Promise.all(due.map(({ id }) => db.write(() => publish(db, id))));
}

function publish(db: Db, id: string): void {
  const article = findArticle(db, id);
  if (article?.state.status !== "scheduled" || isStillToCome(db, article.state.datePublished)) return;
  // Its path may have been taken while it waited. Nobody is there to ask, so it gets a numbered one.
  const { hiddenByOwner, source } = article.ownership;
  const path = freePath(article.state, (state) =>
    (hiddenByOwner ? findClash : findClashForSender)(db, state, id, source),
  );
  const state = { ...article.state, status: "live" as const, path };
  storeArticle(db, article, { state, ownership: { hiddenByOwner: false }, writer: SCHEDULE });
}
