import { existsSync, readdirSync, rmSync, statfsSync, statSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { runInChild } from "../child-process.ts";
import { databaseFile } from "../db/data-folder.ts";
import { Db } from "../db/db.ts";
import { snapshot, snapshotFolder } from "../db/snapshots.ts";

const KEPT = 3;
const DAY_MS = 24 * 3600 * 1000;

const dailyFiles = (folder: string) =>
  (existsSync(folder) ? readdirSync(folder) : []).filter((name) => name.startsWith("daily-")).sort();
const todaysName = () => `daily-${new Date().toISOString().slice(0, 10)}.db`;

export function takeDailySnapshot(db: Db): string {
  const folder = snapshotFolder(db.dataDir);
  for (const name of dailyFiles(folder)) if (!name.endsWith(".db")) rmSync(join(folder, name));
  const { bavail, bsize } = statfsSync(db.dataDir);
  // Filling the disk would stop deliveries, which is worse than missing a snapshot.
  if (bavail * bsize < 2 * statSync(databaseFile(db.dataDir)).size)
    throw new Error("There is too little free space for a snapshot.");
  const file = join(folder, todaysName());
  snapshot(db.sqlite, file);
  for (const name of dailyFiles(folder).slice(0, -KEPT)) rmSync(join(folder, name));
  return file;
}

/** The snapshot is taken in a child process, since copying a large database takes far longer than a reader should wait. */
export async function snapshotIfDue(db: Db, signal: AbortSignal): Promise<void> {
  const created = db.get({
    compile: () => sql<{ at: string }>`select min(timestamp) as at from kysely_migration`.compile(db),
  });
  if (
    Date.now() - Date.parse(created?.at ?? "") < DAY_MS ||
    dailyFiles(snapshotFolder(db.dataDir)).includes(todaysName())
  )
    return;
  await runInChild<typeof openAndSnapshot>("transfer/daily-snapshot.js", [db.dataDir], { signal });
}

export default async function openAndSnapshot(dataDir: string): Promise<string> {
  const db = await Db.open(dataDir);
  try {
    return takeDailySnapshot(db);
  } finally {
    await db.close();
  }
}
