import { slugify } from "../../content/values/paths.ts";
import { readSettings } from "../../content/structure/settings.ts";
import { findType, saveType, typeEverAt } from "../../content/structure/content-types.ts";
import type { Db } from "../../db/db.ts";
import type { TaskContext } from "../sender.ts";

/** The path that a sender publishes under. A site under /blog must not have its articles under /blog/blog. */
export const sectionOf = ({ db, siteUrl }: TaskContext, sender: string): string =>
  readSettings(db).sections[sender] ?? (siteUrl.basePath ? "/" : "/blog");

/** Returns the key of the content type listed at `path`, creating the type if there is none. */
export function typeAt(db: Db, path: string, sender: string): string | null {
  if (path === "/") return null;
  const known = typeEverAt(db, path);
  if (known) return known.key;
  const key = findType(db, slugify(path)) ? path : slugify(path);
  const name = path
    .replace(/.*\//, "")
    .replaceAll("-", " ")
    .replace(/^./u, (letter) => letter.toUpperCase());
  saveType(db, { key, name, path }, sender);
  return key;
}
