import { setImmediate } from "node:timers/promises";
import type { Db } from "../../db/db.ts";
import { findArticle } from "../articles/article.ts";
import { indexArticle } from "./page-index.ts";

/** One step's share of the event loop. Its search entries, which are written at the commit, take as long again. */
const STEP_MS = 8;

const progressOf = (db: Db) => db.get(db.selectFrom("reindexing").selectAll());

/** Works out again what is derived from every article, a few at a time, if an upgrade or a setting has asked for that. */
export async function reindexIfAsked(db: Db, signal: AbortSignal): Promise<void> {
  while (!signal.aborted && progressOf(db)) {
    await db.write(() => step(db));
    await setImmediate();
  }
}

function step(db: Db): void {
  const progress = progressOf(db);
  if (!progress) return;
  let { doneUpTo, done } = progress;
  const until = performance.now() + STEP_MS;
  do {
    const next = db.get(
      db.selectFrom("articles").select("id").where("id", ">", doneUpTo).orderBy("id").limit(1),
    );
    if (!next) return void db.run(db.deleteFrom("reindexing"));
    const { id } = next;
    indexArticle(db, findArticle(db, id)!);
    db.changes.touch(`article:${id}`);
    [doneUpTo, done] = [id, done + 1];
  } while (performance.now() < until);
  db.run(db.updateTable("reindexing").set({ doneUpTo, done }));
}

/** After a change of settings: a small site is indexed before the owner is answered, and a large one carries on in the server. */
export const reindexBriefly = (db: Db): Promise<void> => reindexIfAsked(db, AbortSignal.timeout(2000));
