import type * as z from "zod";
import { validate } from "../refusal.ts";
import { isObject } from "./payload.ts";
import type { Reply } from "./sender.ts";

type Path = PropertyKey[];
type Holder = Record<PropertyKey, unknown>;

export interface DroppedField {
  path: Path;
  sentence: string;
}

/** Without one of these, a delivery would be another event, another article, or one with a hole in its text. */
const NEVER_DROPPED = /(^|\.)(event|sourceArticleId|sections(\.\d+(\.bodyHtml)?)?)$/;
const WORD_LIST = /^(tags|keyword.*|aliases)$/;
const MOST_REPORTED = 40;
/** Each round mends or drops every field at fault, and no schema is nested this deep. */
const MOST_ROUNDS = 12;
const GONE = Symbol("dropped");

/**
 * Reads what a sender sent. A refusal is final for most senders, so a value in the wrong form is read as it was
 * plainly meant, and an optional field that still cannot be read is dropped. Where that field is a required part
 * of an optional one, such as the address of a cover, the whole of that goes.
 */
export function readFields<Body>(schema: z.ZodType<Body>, sent: unknown): [Body, DroppedField[]] {
  let result = schema.safeParse(sent);
  if (result.success) return [result.data, []];
  const body = structuredClone(sent);
  let dropped: DroppedField[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const more = mend(body, result.error.issues);
    if (!more) break;
    dropped = [...dropped, ...more];
    result = schema.safeParse(body);
    if (result.success) return [result.data, dropped];
  }
  return [validate(schema, sent), []];
}

/** Changes `body` in place. Returns nothing if a field at fault has to stay. */
function mend(body: unknown, issues: z.core.$ZodIssue[]): DroppedField[] | undefined {
  const valueAt = (path: Path) => path.reduce((parent, key) => (parent as Holder | undefined)?.[key], body);
  const dropped: DroppedField[] = [];
  const shortened = new Set<unknown[]>();
  // A field may have several faults, and is dealt with once.
  for (const issue of new Map(issues.map((one) => [one.path.join("."), one])).values()) {
    const isMissing = valueAt(issue.path) === undefined;
    const path = isMissing ? issue.path.slice(0, -1) : issue.path;
    const [holder, key, value] = [valueAt(path.slice(0, -1)), path.at(-1), valueAt(path)];
    if (key === undefined) return undefined;
    if (typeof holder !== "object" || holder === null || value === GONE || value === undefined) continue;

    const meant =
      !isMissing && issue.code === "invalid_type" ? meaning(value, issue.expected, String(key)) : undefined;
    if (meant !== undefined) {
      (holder as Holder)[key] = meant;
      continue;
    }
    if (NEVER_DROPPED.test(path.join(".")) || (key === "translations" && isObject(value))) return undefined;
    if (Array.isArray(holder)) shortened.add(holder.fill(GONE, Number(key), Number(key) + 1));
    else delete (holder as Holder)[key];
    const cause = isMissing
      ? `it has no usable ${String(issue.path.at(-1))}`
      : issue.message.replace(/\.$/, "");
    dropped.push({ path, sentence: `${path.join(".").slice(0, 100)} was left out (${cause}).` });
  }
  // Items go only now, since the paths of the issues count them.
  for (const list of shortened) {
    const kept = list.filter((item) => item !== GONE);
    Object.assign(list, kept).length = kept.length;
  }
  return dropped;
}

/** What a value of the wrong type plainly means, if anything. */
function meaning(value: unknown, expected: string, name: string): unknown {
  const isText = typeof value === "string";
  switch (expected) {
    case "string":
      if (typeof value === "number") return String(value);
      if (isObject(value)) return [value.url, value.name].find((part) => typeof part === "string");
      if (!Array.isArray(value) || value.some((item) => typeof item !== "string")) return undefined;
      return value.length < 2 || WORD_LIST.test(name) ? value.join(", ") : undefined;
    case "array":
      if (isText && WORD_LIST.test(name)) return value.split(",");
      return value === "" ? [] : isText || isObject(value) ? [value] : undefined;
    case "object":
      return isText && /^https?:\/\//.test(value) ? { url: value } : undefined;
    case "record":
      // PHP writes an empty map as an empty list.
      return Array.isArray(value) && value.length === 0 ? {} : undefined;
    case "number":
      return isText && /^\d+$/.test(value) ? Number(value) : undefined;
    case "boolean":
      return /^(true|1|false|0)$/i.test(JSON.stringify(value).replaceAll('"', ""))
        ? /true|1/i.test(JSON.stringify(value))
        : undefined;
    default:
      return undefined;
  }
}

/** Adds to what a reply reports as dropped. A repeat stored nothing, so it dropped nothing. */
export function withDropped(reply: Reply, sentences: string[]): Reply {
  if (reply.outcome === "repeat") return { ...reply, dropped: undefined };
  if (sentences.length === 0) return reply;
  const all = [...sentences, ...(reply.dropped ?? [])];
  const rest = all.length > MOST_REPORTED ? [`${all.length - MOST_REPORTED} more fields were left out.`] : [];
  return { ...reply, dropped: [...all.slice(0, MOST_REPORTED), ...rest] };
}

export const sentencesOf = (dropped: DroppedField[]): string[] => dropped.map(({ sentence }) => sentence);
