import { runInChild } from "../child-process.ts";
import type openAndErase from "../content/deletion/erase.ts";
import { LARGEST_REWRITTEN_MB, lastDeletionAt } from "../content/deletion/erase.ts";
import type { Db } from "../db/db.ts";
import { messageOf } from "../refusal.ts";
import { alertWhile } from "./alerts.ts";

/** Deletions that follow each other this closely are erased together. */
const GATHER_MS = 1000;
const RETRY_MS = 5 * 60_000;

export const FRAGMENTS_REMAIN = `The database is over ${LARGEST_REWRITTEN_MB} MB, so writing it anew could make deliveries fail. Run “postern compact” when none are due.`;

/** Says whether anything of a deleted article may still be on the disk. `error` is why erasing has just failed. */
export async function noteErasing(db: Db, error?: unknown): Promise<void> {
  await alertWhile(db, error !== undefined, {
    key: "erasing failed",
    kind: "erasing",
    title: "A deleted article is not yet erased from the disk",
    advice: `${messageOf(error).replace(/\.?$/, ".")} Postern tries again every five minutes.`,
    link: "",
  });
  await alertWhile(db, lastDeletionAt(db, "swept") !== undefined, {
    key: "fragments",
    kind: "erasing",
    title: "Fragments of a deleted article may remain in the database's file",
    advice: FRAGMENTS_REMAIN,
    link: "",
  });
}

/** Returns the server's task that erases what has been deleted, by whichever process and before whichever restart. */
export function eraser(db: Db, signal: AbortSignal): () => Promise<void> {
  let failedAt = 0;
  return async () => {
    const deletedAt = lastDeletionAt(db, "deleted");
    if (!deletedAt || Math.abs(Date.now() - deletedAt) < GATHER_MS || Date.now() < failedAt + RETRY_MS)
      return;
    try {
      await runInChild<typeof openAndErase>("content/deletion/erase.js", [db.dataDir], { signal });
    } catch (error) {
      failedAt = Date.now();
      if (!signal.aborted) await noteErasing(db, error);
      throw error;
    }
    await noteErasing(db);
  };
}
