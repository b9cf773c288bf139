import { z } from "zod";
import type { Db } from "../db/db.ts";
import { prepared } from "../db/prepared.ts";
import { flag } from "../db/tables.ts";
import * as field from "./fields.ts";
import { normalisePath, pathProblem } from "./paths.ts";
import { releaseTopics } from "./topics.ts";

/** A type's list lives at the fixed part of its path: `/interviews` for `/interviews/{company}`. */
const typePath = z.string().transform((path) => normalisePath(path.replace(/\/?\{.*/s, "")) || "/");

export const typeSchema = z
  .object({ key: field.name, name: field.unlessBlank(field.name), path: field.optional(typePath) })
  .transform(({ key, name, path }) => ({
    key,
    name: name ?? key,
    // A type that cannot have a list of its own is no reason to refuse its articles.
    path: path && !pathProblem(path) ? path : "/",
  }));

export type ContentType = z.output<typeof typeSchema>;

const selectTypes = prepared((db) => db.selectFrom("types").selectAll().orderBy("name"));

export function listTypes(db: Db) {
  db.changes.dependOn("types");
  return db.all(selectTypes({}));
}

export const findType = (db: Db, key: string) => listTypes(db).find((type) => type.key === key);

/** Adds a type or renames it. It stays with whoever introduced it. */
export function saveType(db: Db, type: ContentType, introducedBy: string): void {
  const known = findType(db, type.key);
  if (known?.name === type.name && known.path === type.path) return;
  db.run(db.replaceInto("types").values({ introducedBy, ...known, ...type }));
  db.changes.touch("types");
}

/** Records who writes a type. A sender may hand over a type before it has delivered any of it. */
export function handOver(db: Db, key: string, sender: string, toSender: boolean): void {
  const known = findType(db, key);
  if (Boolean(known?.handedOver) === toSender) return;
  if (!known) saveType(db, typeSchema.parse({ key }), sender);
  db.run(
    db
      .updateTable("types")
      .set({ handedOver: flag(toSender) })
      .where("key", "=", key),
  );
  if (toSender) releaseTopics(db, key);
}
