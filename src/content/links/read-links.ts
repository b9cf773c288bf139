import type { Db } from "../../db/db.ts";
import { prepared } from "../../db/prepared.ts";
import { flag } from "../../db/tables.ts";
import { hostOfKey, keyOfHost } from "./link-index.ts";
import { ownHost } from "./own-host.ts";

/** Links to this site are written as paths, or with its own host. */
export const insideKeys = (db: Db): string[] => ["", keyOfHost(ownHost(db) ?? "")];

/** The hosts with the most articles come first. */
export const listLinkedHosts = (db: Db, limit: number, offset: number) =>
  db
    .all(
      db
        .selectFrom("linkedHosts")
        .select(["hostKey", "articles"])
        .where("hostKey", "not in", insideKeys(db))
        .orderBy("articles", "desc")
        .orderBy("hostKey")
        .limit(limit)
        .offset(offset),
    )
    .map((row) => ({ ...row, host: hostOfKey(row.hostKey) }));

/** The articles that link to exactly this host, or to one address there. */
export function listLinkingArticles(
  db: Db,
  { hostKey, url }: { hostKey: string; url?: string },
  limit: number,
  after?: string,
) {
  const ids = db
    .selectFrom("articleLinks")
    .select("articleId")
    .distinct()
    .where("hostKey", "=", hostKey)
    .$if(Boolean(url), (query) => query.where("url", "=", url!))
    // Sorting all of a host's articles is worth it only where they are paged.
    .$if(after !== undefined, (query) => query.where("articleId", ">", after!).orderBy("articleId"))
    .limit(limit);
  return db.all(
    db
      .selectFrom("pages")
      .select(["articleId", "title", "path", "live"])
      .where("articleId", "in", ids)
      .where("original", "=", 1)
      .orderBy("articleId"),
  );
}

export const listFailedLinks = (db: Db, isDead: boolean, limit: number, after: string) =>
  db.all(
    db
      .selectFrom("failedLinks")
      .selectAll()
      .where("isDead", "=", flag(isDead))
      .where("url", ">", after)
      .orderBy("url")
      .limit(limit),
  );

const selectNext = prepared((db, { hostKey, after }: { hostKey: string; after: string }) =>
  db
    .selectFrom("articleLinks")
    .select(["hostKey", "url"])
    .where("hostKey", "=", hostKey)
    .where("url", ">", after)
    .orderBy("url"),
);

/** Each inside address once, in order. No query stays open, so the caller may pause between them. */
export function* insideLinks(db: Db, after: string) {
  for (const hostKey of insideKeys(db))
    for (
      let link = db.get(selectNext({ hostKey, after }));
      link;
      link = db.get(selectNext({ hostKey, after: link.url }))
    )
      yield link;
}
