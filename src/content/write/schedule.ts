import type { Db } from "../../db/db.ts";
import { freePath } from "../addresses/addresses.ts";
import { findArticle } from "../articles/article.ts";
import { SCHEDULE } from "../articles/writer.ts";
import { storeArticle } from "./store.ts";

export async function publishDueArticles(db: Db): Promise<void> {
  const due = db.all(db.selectFrom("articles").select("id").where("publishAt", "<=", Date.now()));
  await Promise.all(due.map(({ id }) => db.write(() => publish(db, id))));
}

function publish(db: Db, id: string): void {
  const article = findArticle(db, id);
  if (article?.state.status !== "scheduled") return;
  // Another article may have taken its path while it waited. Nobody is there to ask, so it gets a numbered one.
  const state = { ...article.state, status: "live" as const, path: freePath(db, article.state, id) };
  storeArticle(db, article, { state, ownership: { hiddenByOwner: false }, writer: SCHEDULE });
}
