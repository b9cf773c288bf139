import type { Writer } from "../../db/audit-log.ts";

export type { Writer };

export const bySender = (name: string): Writer => ({ kind: "sender", name });
export const byUser = (name: string): Writer => ({ kind: "user", name });
export const COMMAND_LINE: Writer = { kind: "command", name: "command line" };
export const IMPORT: Writer = { kind: "import", name: "import" };
export const SCHEDULE: Writer = { kind: "schedule", name: "schedule" };

/** A merge of a sender's update with an edit brings new words of the sender's, just as a delivery does. */
export const isSender = ({ kind }: Writer): boolean => kind === "sender" || kind === "merge";
