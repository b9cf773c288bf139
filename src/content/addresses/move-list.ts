import type { Db } from "../../db/db.ts";
import { Refusal } from "../../refusal.ts";
import { listInEachLanguage } from "../derived/read-lists.ts";
import { listKey } from "../derived/update-lists.ts";
import { findHub } from "../structure/hubs.ts";
import { readSettings } from "../structure/settings.ts";
import { normalisePath } from "../values/paths.ts";
import { findAddress, holderOf, setAddress } from "./addresses.ts";
import { removeRedirect } from "./redirects.ts";

/** Refuses an address at which readers would get something other than a type's list. */
export function checkListAddress(db: Db, path: string): void {
  const occupant = holderOf(db, path)
    ? "A live article"
    : findAddress(db, path)?.hidesList
      ? "One of your redirects"
      : findHub(db, path) && "A hub";
  if (occupant)
    throw new Refusal("path_taken", `${occupant} is at ${path}, so the list would not show there.`);
}

/** Leaves a redirect in each language of a type's list. Another list at the old address still wins over it. */
export function moveList(db: Db, key: string, from: string, to: string, isGoingBack: boolean): void {
  checkListAddress(db, to);
  const languages = listInEachLanguage(db, listKey.type(key))
    .filter(({ lang }) => lang !== readSettings(db).language)
    .map(({ lang }) => lang && `/${lang}`);
  for (const prefix of new Set(["", ...languages])) {
    if (isGoingBack) removeRedirect(db, prefix + to);
    const old = findAddress(db, prefix + from);
    // A type with no list of its own has the home page's path.
    if (from !== "/" && !old?.articleId && !old?.hidesList)
      setAddress(db, prefix + from, { redirectTo: normalisePath(prefix + to) });
  }
}
