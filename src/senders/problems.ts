import { isStorageError, unavailable } from "../db/write-queue.ts";
import { Refusal, REFUSALS } from "../refusal.ts";
import type { Problem } from "./sender.ts";

/** Returns undefined for an unexpected error, which is a bug in Postern. */
export function problemOf(error: unknown): Problem | undefined {
  const refusal = isStorageError(error) ? unavailable(error) : error;
  if (!(refusal instanceof Refusal)) return undefined;
  const code = refusal.code === "invalid" ? "invalid_request" : refusal.code;
  return { status: REFUSALS[refusal.code], code, details: refusal.details };
}

export const conflict = (reason: string): Problem => ({ status: 409, code: "conflict", details: [reason] });
