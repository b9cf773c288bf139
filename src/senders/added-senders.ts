// The platforms that the owner has connected from a sample, as they are stored.
import { alertsAt, clearAlert } from "../alerts/alerts.ts";
import { LOCAL } from "../content/articles/article.ts";
import { audit, type Writer } from "../db/audit-log.ts";
import type { Db } from "../db/db.ts";
import type { Tables } from "../db/tables.ts";
import { Refusal } from "../refusal.ts";
import { senders } from "./index.ts";
import { checkMapping, type Mapping } from "./mapped/mapping.ts";
import { PROOFS, senderOf } from "./mapped/to-sender.ts";
import { settingOf } from "./posts/define-sender.ts";
import { saveSecret } from "./secrets.ts";
import type { Sender } from "./sender.ts";

export type AddedSender = Omit<Tables["addedSenders"], "sample" | "mapping"> & { mapping?: Mapping };

export function addedSenders(db: Db): AddedSender[] {
  const rows = db.all(
    db.selectFrom("addedSenders").select(["name", "title", "proof", "header", "mapping"]).orderBy("name"),
  );
  return rows.map((row) => ({ ...row, mapping: row.mapping ? JSON.parse(row.mapping) : undefined }));
}

export const allSenders = (db: Db): Sender[] => [...senders, ...addedSenders(db).map(senderOf)];

export function requireAdded(db: Db, name: string): AddedSender {
  const added = addedSenders(db).find((sender) => sender.name === name);
  if (!added) throw new Refusal("not_found", `No platform named “${name}” has been connected from a sample.`);
  return added;
}

/** "Café Writer" is at /webhooks/cafe-writer, and its secret is CAFE_WRITER_SECRET. */
export const nameFor = (title: string): string =>
  (
    title
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  ).join("-");

function checkedProof(proof: string, header: string) {
  if (!Object.hasOwn(PROOFS, proof)) throw new Refusal("invalid", "Choose how the platform proves itself.");
  if (proof !== "bearer" && !/^[\w-]{1,100}$/.test(header))
    throw new Refusal("invalid", "Give the name of the header, such as X-Signature.");
  return { proof: proof as AddedSender["proof"], header: proof === "bearer" ? "" : header };
}

function noteChange(db: Db, writer: Writer, change: string): void {
  audit(db, writer, change);
  db.changes.touch("senders");
}

/** Returns its name. It publishes nothing until it has a mapping. */
export function addSender(
  db: Db,
  given: { title: string; proof: string; header: string },
  writer: Writer,
): string {
  const { title } = given;
  const name = nameFor(title);
  if (!/^[a-z]/.test(name) || title.length > 40 || /\p{Cc}/u.test(title))
    throw new Refusal(
      "invalid",
      "A platform's name starts with a Latin letter, and has up to 40 characters.",
    );
  const isTaken = allSenders(db).some(
    (other) => other.name === name || other.secrets.some(({ setting }) => setting === settingOf(name)),
  );
  // Settings are looked up by a sender's name, and every object has a `constructor`.
  if (isTaken || [LOCAL, "constructor"].includes(name))
    throw new Refusal("in_use", `The name “${name}” is taken. Choose another.`);
  db.run(db.insertInto("addedSenders").values({ name, title, ...checkedProof(given.proof, given.header) }));
  noteChange(db, writer, `Added the platform ${name}.`);
  return name;
}

export function saveProof(db: Db, name: string, proof: string, header: string, writer: Writer): void {
  const checked = checkedProof(proof, header);
  db.run(db.updateTable("addedSenders").set(checked).where("name", "=", name));
  noteChange(db, writer, `Set the proof of ${name} to ${PROOFS[checked.proof](header).description}.`);
}

/** The sample goes, so that no copy of an article outlasts its deletion. */
export function saveMapping(db: Db, name: string, mapping: Mapping, writer: Writer): void {
  checkMapping(mapping);
  const row = { mapping: JSON.stringify(mapping), sample: null };
  db.run(db.updateTable("addedSenders").set(row).where("name", "=", name));
  const parts = Object.entries(mapping).map(([part, path]) => `${part} from ${path}`);
  noteChange(db, writer, `Set the fields of ${name}: ${parts.join(", ")}.`);
}

/** Its articles stay, and a platform that is added under the same name manages them again. */
export function removeSender(db: Db, name: string, writer: Writer): void {
  const { title } = requireAdded(db, name);
  if (db.get(db.selectFrom("keptRefusals").select("id").where("sender", "=", name).limit(1)))
    throw new Refusal(
      "in_use",
      `Refused deliveries from ${title} are still kept. Try them again or discard them in the Inbox first.`,
    );
  db.run(db.deleteFrom("addedSenders").where("name", "=", name));
  saveSecret(db, settingOf(name), undefined, writer);
  for (const { key } of alertsAt(db, `/connections/${name}`)) clearAlert(db, key);
  noteChange(db, writer, `Removed the platform ${name}.`);
}
