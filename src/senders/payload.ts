import { parseJson } from "../content/values/unicode.ts";
import { messageOf, Refusal } from "../refusal.ts";

export const LARGEST_BODY = 10 * 1024 * 1024;
const DEEPEST_JSON = 100;

type Reading = { takesList?: boolean };

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** With `takesList`, a body that is a list is read as `{ items: [...] }`. */
export function parsePayload(bytes: Uint8Array, { takesList }: Reading = {}): Record<string, unknown> {
  let payload: unknown;
  try {
    payload = parseJson(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw new Refusal("bad_json", `The body is not JSON in UTF-8: ${messageOf(error)}.`);
  }
  if (takesList && Array.isArray(payload)) payload = { items: payload };
  if (!isObject(payload)) throw new Refusal("invalid", "The body must be a JSON object.");
  // Unknown fields are stored, and `JSON.stringify` overflows the stack on very deep values.
  if (nestsDeeperThan(DEEPEST_JSON, payload)) {
    throw new Refusal("invalid", `The body nests JSON more than ${DEEPEST_JSON} deep.`);
  }
  return payload;
}

function nestsDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => nestsDeeperThan(depth - 1, child));
}

/** A field of a payload that has not been validated yet. */
export const peek = (value: unknown, ...path: string[]): unknown =>
  path.reduce((parent, name) => (isObject(parent) ? parent[name] : undefined), value);

export function parsedOrNothing(bytes: Uint8Array, reading?: Reading): Record<string, unknown> | undefined {
  try {
    return parsePayload(bytes, reading);
  } catch {
    return undefined;
  }
}

/** The event of a body that is not trusted yet. Pings and tests are tiny, so a stranger's large body is never parsed. */
export const smallEventOf = (body: Buffer): unknown =>
  body.length < 2048 ? parsedOrNothing(body)?.event : undefined;
