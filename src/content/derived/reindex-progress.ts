import type { Db } from "../../db/db.ts";

/** Inside a write. If indexing is under way, it starts again from the first article. */
export function askForReindexing(db: Db): void {
  const start = { doneUpTo: "", done: 0 };
  db.run(
    db
      .insertInto("reindexing")
      .values({ id: 1, ...start, isUpgrade: 0 })
      .onConflict((conflict) => conflict.doUpdateSet(start)),
  );
}

/** How many articles have been indexed again, while that is under way. */
export function reindexingProgress(db: Db): { done: number; total: number } | undefined {
  const progress = db.get(db.selectFrom("reindexing").select("done"));
  return (
    progress && {
      ...progress,
      ...db.get(db.selectFrom("articles").select(db.fn.countAll<number>().as("total")))!,
    }
  );
}
