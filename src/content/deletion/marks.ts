// A deleted article is remembered only by hashes, since even a sender's id may be made of its title.
import { hash } from "node:crypto";
import type { Db } from "../../db/db.ts";
import { inserter, prepared } from "../../db/prepared.ts";
import { Refusal } from "../../refusal.ts";
import { copiesOf, hashText, type Text } from "../articles/text.ts";

export const marks = {
  senderId: (sender: string, senderId: string) => `sender ${sender} ${senderId}`,
  version: (version: string) => `version ${version}`,
  importKey: (key: string) => `import ${key}`,
  image: (url: string) => `image ${url}`,
  /** One for each language. Some senders lose the excerpt or name no language, so neither counts. */
  text: (text: Text) =>
    copiesOf(text).map(
      ([, copy]) => `text ${hashText({ lang: "", copy: { ...copy, excerpt: undefined }, translations: {} })}`,
    ),
};

const rowOf = (mark: string) => ({ hash: hash("sha256", mark, "base64url") });
const replaceMark = inserter("deletionMarks", "replaceInto");
const selectMark = prepared((db, row: { hash: string }) =>
  db.selectFrom("deletionMarks").selectAll().where("hash", "=", row.hash),
);
const selectAny = prepared((db) => db.selectFrom("deletionMarks").selectAll());

export function markAsDeleted(db: Db, all: string[]): void {
  for (const mark of new Set(all)) db.run(replaceMark(rowOf(mark)));
}

/** `marksOf` is called only on a site that has deleted something, so that no other pays for the hashing. */
export const isDeleted = (db: Db, marksOf: () => string[]): boolean =>
  db.get(selectAny({})) !== undefined && marksOf().some((mark) => db.get(selectMark(rowOf(mark))));

export const isDeletedId = (db: Db, sender: string, senderId: string): boolean =>
  isDeleted(db, () => [marks.senderId(sender, senderId)]);

export function refuseImportIfDeleted(db: Db, marksOf: () => string[]): void {
  if (isDeleted(db, marksOf)) throw new Refusal("deleted", "it was deleted here for good");
}

/** Refuses a new article that has the id or a text of a deleted one, or was written on one of its versions. */
export function refuseIfDeleted(
  db: Db,
  { sender, senderId, basedOn, text }: { sender: string; senderId: string; basedOn?: string; text: Text },
): void {
  const marksOf = () => [marks.senderId(sender, senderId), marks.version(basedOn ?? ""), ...marks.text(text)];
  if (isDeleted(db, marksOf))
    throw new Refusal("deleted", "The site's owner has deleted this article for good.");
}
