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

export function syncToDisk(file: string): void {
  const descriptor = openSync(file, "r+");
  fsyncSync(descriptor);
  closeSync(descriptor);
}
