import { createReadStream, existsSync, statSync } from "node:fs";
import { chmod, copyFile, mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import Sqlite from "better-sqlite3";
import { extract } from "tar";
import { databaseFile, prepareDataFolder, temporaryFolder } from "../db/data-folder.ts";
import { pendingMigrations } from "../db/migrate.ts";
import { syncToDisk } from "../db/snapshots.ts";
import { isStorageError } from "../db/write-queue.ts";
import { sizeName, widthsFor } from "../media/sizes.ts";
import { mediaFolder } from "../media/store-image.ts";
import { messageOf, Refusal } from "../refusal.ts";
import { FOLDERS, FORMAT, MANIFEST } from "./backup.ts";

/** SQLite would apply a leftover write-ahead log to the restored database, so the log is moved too. */
const DATABASE_FILES = ["postern.db-wal", "postern.db-shm", "postern.db"];

/** Restores a backup, or only the database if `file` is a snapshot. Returns the folder with the replaced files. */
export async function restore(dataDir: string, file: string, { force = false }): Promise<string | undefined> {
  if (!existsSync(file)) throw new Refusal("not_found", `There is no file ${file}.`);
  if (statSync(`${file}-wal`, { throwIfNoEntry: false })?.size)
    throw new Refusal(
      "invalid",
      `${file} lacks the commits in ${file}-wal. Run postern backup on its folder, and restore that.`,
    );
  refuseWhileRunning(dataDir);
  if (existsSync(databaseFile(dataDir)) && !force) {
    throw new Refusal(
      "in_use",
      `${dataDir} holds a site already. Add --force to replace it; it will be kept aside.`,
    );
  }
  prepareDataFolder(dataDir);
  const staging = await mkdtemp(join(temporaryFolder(dataDir), "restore-"));
  try {
    const isSnapshot =
      statSync(file).isFile() && (await text(createReadStream(file, { end: 5 }))) === "SQLite";
    try {
      await (isSnapshot ? copyFile(file, databaseFile(staging)) : unpack(file, staging));
      checkDatabase(databaseFile(staging), isSnapshot ? undefined : mediaFolder(staging));
    } catch (error) {
      throw new Refusal(
        "invalid",
        `${file} is not a whole Postern backup, so nothing was changed: ${messageOf(error)}`,
      );
    }
    await chmod(databaseFile(staging), 0o600);
    syncToDisk(databaseFile(staging));
    refuseWhileRunning(dataDir);
    return await swapIn(staging, dataDir, [...(isSnapshot ? [] : FOLDERS), ...DATABASE_FILES]);
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

/** Every open connection holds a shared lock. Unlike a pid file, that is seen across containers and never goes stale. */
function refuseWhileRunning(dataDir: string): void {
  if (!existsSync(databaseFile(dataDir))) return;
  const sqlite = new Sqlite(databaseFile(dataDir), { timeout: 0 });
  try {
    sqlite.exec("pragma locking_mode = exclusive; begin exclusive; commit");
  } catch (error) {
    // Any other failure is a damaged database, which is what a restore is for.
    if (isStorageError(error) && error.code.startsWith("SQLITE_BUSY"))
      throw new Refusal("in_use", `Postern is running on ${dataDir}. Stop it first.`);
  } finally {
    sqlite.close();
  }
}

async function unpack(file: string, staging: string): Promise<void> {
  // Read to its end first: tar stops before the checksum that gzip keeps there.
  await pipeline(
    createReadStream(file),
    createGunzip(),
    new Writable({ write: (_chunk, _encoding, done) => done() }),
  );
  await extract({
    file,
    cwd: staging,
    strict: true,
    preserveOwner: false,
    maxDecompressionRatio: Infinity,
    filter: (path, entry) =>
      [MANIFEST, "postern.db", ...FOLDERS].includes(path.split("/")[0] ?? "") &&
      "type" in entry &&
      entry.type !== "SymbolicLink",
  });
  if (!existsSync(join(staging, MANIFEST))) throw new Error(`it has no ${MANIFEST}.`);
  if (JSON.parse(await readFile(join(staging, MANIFEST), "utf8")).format !== FORMAT)
    throw new Error("it comes from a newer Postern.");
}

function checkDatabase(file: string, media: string | undefined): void {
  const sqlite = new Sqlite(file, { fileMustExist: true });
  try {
    if (sqlite.pragma("integrity_check", { simple: true }) !== "ok")
      throw new Error("its database is damaged.");
    pendingMigrations(sqlite);
    const images = sqlite
      .prepare<[], { hash: string; width: number }>("select hash, width from images")
      .all();
    const names = images.flatMap(({ hash, width }) => widthsFor(width).map((size) => sizeName(hash, size)));
    const lost = media && names.find((name) => !existsSync(join(media, name)));
    if (lost) throw new Error(`it lacks the image ${lost}.`);
  } finally {
    sqlite.close();
  }
}

async function swapIn(staging: string, dataDir: string, names: string[]): Promise<string | undefined> {
  const move = async (from: string, to: string) => {
    for (const name of names)
      if (existsSync(join(from, name))) await rename(join(from, name), join(to, name));
  };
  const replaces = names.some((name) => existsSync(join(dataDir, name)));
  const aside = join(dataDir, `replaced-${new Date().toISOString().replaceAll(":", "-")}`);
  if (replaces) await mkdir(aside, { mode: 0o700 }).then(() => move(dataDir, aside));
  await move(staging, dataDir);
  return replaces ? aside : undefined;
}
