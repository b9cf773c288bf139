import * as z from "zod";
import { unlessRepeated } from "../../content/sender-state/receipts.ts";
import type { ContentType } from "../../content/structure/content-types.ts";
import * as field from "../../content/values/fields.ts";
import { validate } from "../../refusal.ts";
import { isObject } from "../payload.ts";
import { type DroppedField, readFields, sentencesOf, withDropped } from "../read-fields.ts";
import { type Problem, refusal, type Reply, succeeded, type TaskContext } from "../sender.ts";

export const SENDER = "autopseo";

interface Traits {
  /** The error code for a body that fails validation, where it is not `invalid_request`. */
  invalid?: string;
  /** What `postern check` sends to test this command, about a page that no site has. */
  sample: (page: { slug: string; path: string; type: ContentType }) => object;
}

export interface Command extends Traits {
  writes: boolean;
  /** Nobody waits for its answer, so what it brings is lost if it is refused. */
  isDelivery?: boolean;
  run(payload: unknown, context: TaskContext): Reply;
}

type Definition<Body> = Traits & {
  handle: (body: Body, context: TaskContext, dropped: DroppedField[]) => Reply;
};

export const envelope = z.object({ id: field.identifier, occurredAt: field.instant });

/** A command whose answer the sender waits for. */
export function call<Body>(
  schema: z.ZodType<Body>,
  { handle, ...traits }: Definition<Body> & { writes: boolean },
): Command {
  return { ...traits, run: (payload, context) => handle(validate(schema, payload), context, []) };
}

/** A command from the sender's outbox, which may arrive twice. */
export function delivery<Body extends { id: string }>(
  schema: z.ZodType<Body>,
  { handle, ...traits }: Definition<Body>,
): Command {
  const run = (payload: unknown, context: TaskContext) => {
    const [body, dropped] = readFields(schema, payload);
    const receipt = { sender: SENDER, deliveryId: body.id };
    const reply = unlessRepeated(context.db, receipt, () => handle(body, context, dropped), succeeded);
    return withDropped(reply, sentencesOf(dropped));
  };
  return { ...traits, writes: true, isDelivery: true, run };
}

export const answer = (body: object, outcome = "answered"): Reply => ({ status: 200, body, outcome });

export const errorBody = ({ code, details }: Problem) => ({ error: code, details });

export const refuse = (problem: Problem): Reply => refusal({ errorBody }, problem);

export function withoutEmpty(fields: Record<string, unknown>): Record<string, unknown> {
  const isEmpty = (value: unknown) =>
    value == null || ((Array.isArray(value) || isObject(value)) && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)));
}
