import { z } from "zod";
import * as field from "../../content/fields.ts";
import { once } from "../../content/order.ts";
import type { SiteAddress } from "../../content/site-address.ts";
import { validate } from "../../refusal.ts";
import type { Context, Problem, Reply } from "../sender.ts";

export const SENDER = "autopseo";

export interface Command {
  writes: boolean;
  /** The error code for a body that fails validation, where it is not `invalid_request`. */
  invalid?: string;
  run(payload: unknown, context: Context): Reply;
}

export const envelope = z.object({ id: field.identifier, occurredAt: field.instant });

/** A command from the sender's outbox, which may arrive twice. */
export function delivery<Schema extends z.ZodType<z.output<typeof envelope>>>(
  schema: Schema,
  invalid: string,
  handle: (body: z.output<Schema>, context: Context) => Reply,
): Command {
  const run = (payload: unknown, context: Context) => {
    const body = validate(schema, payload);
    return once(context.db, { sender: SENDER, deliveryId: body.id }, () => handle(body, context));
  };
  return { writes: true, invalid, run };
}

export const errorBody = ({ code, details }: Problem) => ({ error: code, details });

/** The sender counts an answer of 64 KB as a failure. */
const URLS_BYTES = 56_000;

export function urlsOf(site: SiteAddress, paths: string[]): string[] {
  let bytes = 0;
  return paths.map((path) => site.url(path)).filter((url) => (bytes += url.length + 3) < URLS_BYTES);
}
