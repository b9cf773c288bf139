import { readConfig } from "../config.ts";
import { backUp } from "../transfer/backup.ts";
import { takeDailySnapshot } from "../transfer/daily-snapshot.ts";
import * as restoring from "../transfer/restore.ts";
import { withExistingSite } from "./io.ts";

export const backup = (file: string) =>
  withExistingSite(async (db) => {
    const replaced = await backUp(db, file);
    console.log(
      `Backed up ${db.dataDir} to ${file}${replaced ? ", replacing the file that was there" : ""}.`,
    );
  });

export const snapshot = () => withExistingSite((db) => console.log(takeDailySnapshot(db)));

export async function restore(file: string, options: { force?: boolean }): Promise<void> {
  const { dataDir } = readConfig(process.env);
  const aside = await restoring.restore(dataDir, file, options);
  console.log(`Restored ${file} into ${dataDir}.${aside ? ` What it replaced is in ${aside}.` : ""}`);
}
