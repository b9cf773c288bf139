import { existsSync, statSync } from "node:fs";
import { mkdtemp, rename, rm, symlink, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { create } from "tar";
import { createPrivately, databaseFile, temporaryFolder } from "../db/data-folder.ts";
import type { Db } from "../db/db.ts";
import { snapshot, syncToDisk } from "../db/snapshots.ts";
import { Refusal } from "../refusal.ts";
import { checkWritable } from "./writable.ts";

export const MANIFEST = "postern-backup.json";
export const FORMAT = 1;
export const FOLDERS = ["media", "theme"];

/** One gzipped tar of the database, the media and the theme. Returns whether it replaced a file. */
export async function backUp(db: Db, file: string): Promise<boolean> {
  if (resolve(file).startsWith(databaseFile(db.dataDir)))
    throw new Refusal("invalid", `${file} is the site's own database.`);
  checkWritable(dirname(file));
  const earlier = statSync(file, { throwIfNoEntry: false });
  if (earlier?.isDirectory()) throw new Refusal("invalid", `${file} is a folder. Name the file to write.`);
  const staging = await mkdtemp(join(temporaryFolder(db.dataDir), "backup-"));
  const unfinished = `${file}.unfinished`;
  try {
    createPrivately(unfinished);
    // The database first: an image's files are written before its row, so every image that it names is there.
    snapshot(db.sqlite, databaseFile(staging));
    const manifest = { format: FORMAT, createdAt: new Date().toISOString() };
    await writeFile(join(staging, MANIFEST), JSON.stringify(manifest));
    const folders = FOLDERS.filter((name) => existsSync(join(db.dataDir, name)));
    for (const name of folders) await symlink(join(db.dataDir, name), join(staging, name));

    const isFinished = (path: string) => !(path.startsWith("media/") && basename(path).startsWith("."));
    const options = {
      file: unfinished,
      cwd: staging,
      gzip: { level: 1 },
      follow: true,
      strict: true,
      portable: true,
      filter: isFinished,
    };
    await create(options, [MANIFEST, "postern.db", ...folders]);
    syncToDisk(unfinished);
    await rename(unfinished, file);
    return earlier !== undefined;
  } finally {
    await Promise.all([staging, unfinished].map((path) => rm(path, { recursive: true, force: true })));
  }
}
