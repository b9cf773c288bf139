import { isStorageError, unavailable } from "../db/write-queue.ts";
import { Refusal, type RefusalCode } from "../refusal.ts";
import { NotJson } from "./payload.ts";
import type { Problem } from "./sender.ts";

const STATUS: Record<RefusalCode, number> = {
  invalid: 422,
  not_allowed: 422,
  not_found: 404,
  in_use: 409,
  path_taken: 409,
  stale: 409,
  unavailable: 503,
};

/** Returns undefined for an unexpected error, which is a bug in Postern. */
export function problemOf(error: unknown): Problem | undefined {
  if (error instanceof NotJson) return { status: 400, code: "bad_json", details: error.details };
  const refusal = isStorageError(error) ? unavailable(error) : error;
  if (!(refusal instanceof Refusal)) return undefined;
  const code = refusal.code === "invalid" ? "invalid_request" : refusal.code;
  return { status: STATUS[refusal.code], code, details: refusal.details };
}

export const conflict = (reason: string): Problem => ({ status: 409, code: "conflict", details: [reason] });
