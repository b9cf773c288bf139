import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type Sqlite from "better-sqlite3";
import { createPrivately } from "./data-folder.ts";

export const snapshotFolder = (dataDir: string): string => join(dataDir, "snapshots");

/** One consistent copy, while others keep writing. Copying the file itself would miss what is in its log. */
export function snapshot(sqlite: Sqlite.Database, file: string): void {
  const unfinished = `${file}.unfinished`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  rmSync(unfinished, { force: true });
  createPrivately(unfinished);
  try {
    sqlite.prepare("vacuum into ?").run(unfinished);
    syncToDisk(unfinished);
    renameSync(unfinished, file);
  } finally {
    rmSync(unfinished, { force: true });
  }
}

export function syncToDisk(file: string, flags = "r+"): void {
  const descriptor = openSync(file, flags);
  fsyncSync(descriptor);
  closeSync(descriptor);
}

/** Makes the renames in a folder survive a power cut. Windows has no way to ask for that. */
export function syncFolder(folder: string): void {
  if (process.platform !== "win32") syncToDisk(folder, "r");
}
