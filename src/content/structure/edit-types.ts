// What the owner can do to a type. None of it changes an article or its address.
import * as z from "zod";
import { EVERYTHING } from "../../db/changes.ts";
import type { Db } from "../../db/db.ts";
import { notePublicChange } from "../../jobs/rebuild.ts";
import { Refusal, validate } from "../../refusal.ts";
import { listPathMeant } from "../addresses/base-path.ts";
import { checkListAddress } from "../addresses/move-list.ts";
import { LOCAL } from "../articles/article.ts";
import * as field from "../values/fields.ts";
import { slugify } from "../values/paths.ts";
import type { SiteUrl } from "../values/site-url.ts";
import { allTypes, findType, listTypes, saveType } from "./content-types.ts";

interface Typed {
  name: string;
  path: string;
}

function read(db: Db, siteUrl: SiteUrl, typed: Typed): Typed {
  const schema = z.object({ name: field.name, path: typed.path === "/" ? z.string() : field.sitePath });
  const given = siteUrl.pathOf(typed.path) ?? typed.path;
  const { name, path } = validate(schema, { ...typed, path: given.replace(/^(?!\/)/, "/") });
  return { name, path: listPathMeant(db, siteUrl, path) };
}

function existingType(db: Db, key: string) {
  const type = findType(db, key);
  if (!type) throw new Refusal("not_found", "There is no such type.");
  return type;
}

function setRemoved(db: Db, key: string, removed: 0 | 1): void {
  db.run(db.updateTable("types").set({ removed }).where("key", "=", key));
  db.changes.touch(EVERYTHING);
  notePublicChange(db);
}

/** At the address of a removed type, that one comes back with its articles. */
export function addType(db: Db, siteUrl: SiteUrl, typed: Typed): void {
  const { name, path } = read(db, siteUrl, { ...typed, path: typed.path || slugify(typed.name) });
  const twin = listTypes(db).find(
    (type) => type.path === path || type.name.toLowerCase() === name.toLowerCase(),
  );
  if (twin?.name === name && twin.path === path) return;
  if (twin)
    throw new Refusal(
      "in_use",
      `There is already a type “${twin.name}” at ${twin.path}. Use its Edit to rename or move it.`,
    );
  checkListAddress(db, path);
  const slug = slugify(path) || path;
  let key = allTypes(db).find((type) => type.path === path)?.key;
  for (let number = 1; !key; number++)
    key = [number === 1 ? slug : `${slug}-${number}`].find((candidate) => !findType(db, candidate));
  saveType(db, { key, name, path }, LOCAL);
  setRemoved(db, key, 0);
}

export function editType(db: Db, siteUrl: SiteUrl, key: string, typed: Typed): void {
  const known = existingType(db, key);
  if (known.removed) throw new Refusal("stale", "This type has been removed. Add it again to bring it back.");
  const { name, path } = read(db, siteUrl, { ...typed, path: typed.path || known.path });
  const other = path !== known.path && path !== "/" && listTypes(db).find((type) => type.path === path);
  if (other) throw new Refusal("in_use", `The list of “${other.name}” is at ${path}.`);
  saveType(db, { key, name, path }, LOCAL);
  // Without this, a sender that repeats the old name would seem to say something new.
  const lastSent = known.lastSent ?? JSON.stringify({ key, name: known.name, path: known.path });
  db.run(db.updateTable("types").set({ lastSent }).where("key", "=", key));
}

export function removeType(db: Db, key: string): void {
  if (existingType(db, key).handedOver)
    throw new Refusal("in_use", "This type is handed over. Take it back on its platform first.");
  setRemoved(db, key, 1);
}
