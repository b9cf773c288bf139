import type { Db } from "../../db/db.ts";
import { hostOf } from "../house-rules/link-rules.ts";
import type { SiteUrl } from "../values/site-url.ts";

/** It is stored because review also runs in commands, which may not have been told the site's address. */
export const ownHost = (db: Db): string | undefined => db.get(db.selectFrom("ownHost").select("host"))?.host;

export async function rememberOwnHost(db: Db, siteUrl: SiteUrl): Promise<void> {
  const host = hostOf(siteUrl.origin)!;
  if (ownHost(db) !== host) await db.write(() => db.run(db.replaceInto("ownHost").values({ id: 1, host })));
}
