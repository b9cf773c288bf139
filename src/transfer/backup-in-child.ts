import { rm } from "node:fs/promises";
import { databaseFile } from "../db/data-folder.ts";
import { Db } from "../db/db.ts";
import { writeArchive } from "./backup.ts";

/** This runs in a child process, because copying and checking a database would hold the server's event loop. */
export default async function backUpInChild(
  dataDir: string,
  staging: string,
  file: string,
): Promise<string[]> {
  const db = await Db.open(dataDir);
  try {
    return await writeArchive(db, staging, file);
  } finally {
    await db.close();
    // Removing a large file takes time too.
    await rm(databaseFile(staging), { force: true });
  }
}
