import { statfs, stat } from "node:fs/promises";
import { databaseFile } from "../db/data-folder.ts";
import type { Db } from "../db/db.ts";
import { messageOf } from "../refusal.ts";
import { alertWhile } from "./alerts.ts";

const MB = 1024 * 1024;
const LEAST_FREE = 500 * MB;

/** A snapshot needs twice the size of the database, so a large site is warned sooner. */
export async function checkDisk(db: Db): Promise<void> {
  const [{ bavail, bsize }, { size }] = await Promise.all([
    statfs(db.dataDir),
    stat(databaseFile(db.dataDir)),
  ]);
  const needed = Math.max(LEAST_FREE, 2 * size);
  await alertWhile(db, bavail * bsize < needed, {
    key: "disk",
    kind: "disk",
    title: "The disk is nearly full",
    advice: `The data folder's disk has under ${Math.ceil(needed / MB)} MB free, and a full one refuses every delivery. Free some space, or enlarge the disk.`,
    link: "",
  });
}

/** With no error, the snapshot has been taken. */
export const noteSnapshot = (db: Db, error?: unknown): Promise<void> =>
  alertWhile(db, error !== undefined, {
    key: "snapshot",
    kind: "snapshot",
    title: "The daily snapshot failed",
    advice: `${messageOf(error).replace(/\.?$/, ".")} Mend that, then run “postern snapshot”. Postern also tries again every hour.`,
    link: "",
  });
