import type * as z from "zod";

/** Each kind of refusal, with the HTTP status that says it. */
export const REFUSALS = {
  bad_json: 400,
  not_found: 404,
  deleted: 409,
  in_use: 409,
  path_taken: 409,
  stale: 409,
  invalid: 422,
  not_allowed: 422,
  too_many: 429,
  unavailable: 503,
};
export type RefusalCode = keyof typeof REFUSALS;

/** A request that cannot be met, with one sentence per cause, fit to show to whoever made it. */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly details: string[];

  constructor(code: RefusalCode, details: string | string[], options?: ErrorOptions) {
    const sentences = [details].flat();
    super(sentences.join("\n"), options);
    this.code = code;
    this.details = sentences;
  }
}

// Enough to fix a payload by, and few enough to keep an answer far below a sender's size limit.
const MOST_PROBLEMS = 40;

/** Parses `input`, or refuses it and names each field at fault. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, {
    error: (issue) => (issue.input == null && issue.code === "invalid_type" ? "is missing" : undefined),
  });
  if (result.success) return result.data;
  const problems = result.error.issues.slice(0, MOST_PROBLEMS).map(({ path, message }) => {
    return (path.length > 0 ? `${path.join(".")}: ${message}` : message).slice(0, 300);
  });
  throw new Refusal("invalid", problems);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
