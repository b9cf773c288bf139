import type { ServerResponse } from "node:http";
import type { Db } from "../../db/db.ts";

/** Throws if the database cannot be read. */
export function checkHealth(db: Db, res: ServerResponse): void {
  db.get(db.selectFrom("changes").select("id").limit(1));
  res
    .writeHead(200, { "Cache-Control": "no-store", "Content-Type": "application/json; charset=utf-8" })
    .end('{"ok":true}');
}
