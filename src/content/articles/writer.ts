import type { Tables } from "../../db/tables.ts";

/** Who made a revision. Rules look at the kind, because a user may have any name, even a sender's. */
export interface Writer {
  kind: Tables["revisions"]["writerKind"];
  name: string;
}

export const bySender = (name: string): Writer => ({ kind: "sender", name });
export const byUser = (name: string): Writer => ({ kind: "user", name });
export const COMMAND_LINE: Writer = { kind: "command", name: "command line" };
export const IMPORT: Writer = { kind: "import", name: "import" };
export const SCHEDULE: Writer = { kind: "schedule", name: "schedule" };
