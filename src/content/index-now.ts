import type { Db } from "../db/db.ts";

/** Made once, with the database. Search engines check it against the file `/<key>.txt`. */
export const indexNowKey = (db: Db): string =>
  db.get(db.selectFrom("secrets").select("value").where("name", "=", "INDEXNOW_KEY"))!.value;
