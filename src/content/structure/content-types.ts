import { z } from "zod";
import { EVERYTHING } from "../../db/changes.ts";
import type { Db } from "../../db/db.ts";
import { prepared } from "../../db/prepared.ts";
import { flag } from "../../db/tables.ts";
import { listPathMeant } from "../addresses/base-path.ts";
import { LOCAL } from "../articles/article.ts";
import * as field from "../values/fields.ts";
import { normalisePath, pathProblem } from "../values/paths.ts";
import type { SiteUrl } from "../values/site-url.ts";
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

export const listTypes = (db: Db) => db.all(selectTypes({}));

export const findType = (db: Db, key: string) => listTypes(db).find((type) => type.key === key);

const isUpToDate = (known: ContentType | undefined, { name, path }: ContentType) =>
  known?.name === name && known.path === path;

/** Adds a type or renames it. It stays with whoever introduced it. */
export function saveType(db: Db, type: ContentType, introducedBy: string): void {
  const known = findType(db, type.key);
  if (isUpToDate(known, type)) return;
  db.run(db.replaceInto("types").values({ introducedBy, ...known, ...type }));
  // Types are in every page's menu.
  db.changes.touch(EVERYTHING);
}

/**
 * Takes a type from a delivery. The site's own stay as they are, and any other changes only where the sender
 * says something new of it, so that the owner's name for it lasts.
 */
export function learnType(db: Db, siteUrl: SiteUrl, sent: ContentType, sender: string): void {
  const type = { ...sent, path: listPathMeant(db, siteUrl, sent.path) };
  const known = findType(db, type.key);
  if (isUpToDate(known, type) || known?.introducedBy === LOCAL) return;
  const lastSent = JSON.stringify(sent);
  if (known?.lastSent === lastSent) return;
  saveType(db, type, sender);
  db.run(db.updateTable("types").set({ lastSent }).where("key", "=", type.key));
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
