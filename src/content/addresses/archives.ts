import type { Db } from "../../db/db.ts";
import { normalisePath } from "../values/paths.ts";

/** How other blogs end the address of an archive by author or by date, or of a list's later page. */
const ARCHIVE = /(?:\/authors?\/[^/]+|\/(?:19|20)\d\d(?:\/[01]?\d(?:\/[0-3]?\d)?)?)?(?:\/page\/?\d+)?$/;

export const isArchive = (path: string): boolean => path.replace(ARCHIVE, "") !== path;

/**
 * Where the list may be that is nearest to an old blog's archive: for `/tag/tea/page/2`, at `/tag/tea`, `/tag`
 * or `/`. A site that has imported nothing had no such archives.
 */
export function placesAboveArchive(db: Db, path: string): string[] {
  if (!isArchive(path) || !db.get(db.selectFrom("imports").select("articleId").limit(1))) return [];
  const parts = path.replace(ARCHIVE, "").split("/").slice(0, 10);
  return parts.map((_, cut) => normalisePath(parts.slice(0, parts.length - cut).join("/") || "/"));
}
