import { hash } from "node:crypto";
import type { z } from "zod";
import type { Status } from "../../content/articles/article-fields.ts";
import { unlessRepeated } from "../../content/sender-state/receipts.ts";
import { Refusal, validate } from "../../refusal.ts";
import { peek } from "../payload.ts";
import { conflict, problemOf } from "../problems.ts";
import {
  type Problem,
  refusal,
  type Reply,
  type Sender,
  type SignedRequest,
  succeeded,
  type TaskContext,
} from "../sender.ts";
import type { Post } from "./post.ts";
import type { Proof } from "./proofs-of-origin.ts";
import { receivePost } from "./receive-post.ts";

type Payload = Record<string, unknown>;

interface Stored {
  id: string;
  url: string;
  status: Status;
}

/** All that is particular to one platform. */
interface Platform<Body> extends Pick<Sender, "name" | "title" | "evidence" | "answersProbes"> {
  proof: Proof;
  /** Beyond `test: true` and the events `test` and `ping`. */
  isTest?: (payload: Payload) => boolean;
  /** For a body that may carry several posts, each of which then meets `schema`. */
  batch?: (payload: Payload) => unknown[];
  schema: z.ZodType<Body>;
  toPost: (body: Body) => Post;
  /** What names this delivery. Without it, only a body equal to the last accepted one is a repeat. */
  deliveryId?: (request: SignedRequest) => string | undefined;
  answer: (stored: Stored) => object;
  testAnswer?: (siteUrl: string) => object;
}

const MOST_IN_BATCH = 500;

export const hashOfBody = ({ body }: SignedRequest): string => hash("sha256", body, "base64url");

const errorBody = ({ details }: Problem) => ({ error: details.join(" ") });

export function defineSender<Body>(definition: Platform<Body>): Sender {
  const { name, title, proof, evidence, answersProbes } = definition;
  const setting = `${name.toUpperCase()}_SECRET`;
  return {
    name,
    title,
    evidence,
    answersProbes,
    proof: proof.description,
    hasSection: true,
    steps: [
      "On the sending side, add a webhook with the webhook address.",
      "Save the same secret there and here. If it does not give you one, make up a long one.",
      "Send a test or an article. It shows in the log below.",
    ],
    secrets: [{ setting, label: "Secret" }],
    verify: (request, secretsOf) =>
      secretsOf(setting).some((secret) => proof.holds(request, secret))
        ? undefined
        : `The proof of origin (${proof.description}) is missing or wrong.`,
    sign: (body, secretsOf) => proof.sign(body, secretsOf(setting)[0] ?? ""),
    errorBody,
    interpret(payload, request) {
      const event =
        [payload.event, payload.event_type].find((value) => typeof value === "string") ?? "article";
      if (payload.test === true || event === "test" || event === "ping" || definition.isTest?.(payload)) {
        const run = ({ siteUrl }: TaskContext) => ({
          status: 200,
          body: definition.testAnswer?.(siteUrl.url("/")) ?? { ok: true },
          outcome: "tested",
        });
        return { event: "test", writes: false, run };
      }
      const deliver = (item: unknown, context: TaskContext) =>
        deliverPost(definition, item, request, context);
      const items = definition.batch?.(payload);
      const about = items?.[0] ?? payload.article ?? payload.data ?? payload;
      const run = (context: TaskContext) =>
        items ? deliverEach(items, deliver, context) : deliver(payload, context);
      return { event, subject: peek(about, "slug") ?? peek(about, "title"), writes: true, run };
    },
  };
}

function deliverPost<Body>(
  definition: Platform<Body>,
  item: unknown,
  request: SignedRequest,
  context: TaskContext,
): Reply {
  const post = definition.toPost(validate(definition.schema, item));
  const deliveryId = definition.deliveryId?.(request);
  const receipt = {
    sender: definition.name,
    deliveryId: `${deliveryId || "latest"} ${post.id}`,
    digest: deliveryId ? undefined : hashOfBody(request),
  };
  return unlessRepeated(
    context.db,
    receipt,
    () => {
      const received = receivePost(context, definition.name, post);
      if ("conflict" in received) return refusal({ errorBody }, conflict(received.conflict));
      const body = definition.answer({
        id: post.id,
        url: context.siteUrl.url(received.path),
        status: received.status,
      });
      return { status: 200, body, outcome: received.outcome };
    },
    succeeded,
  );
}

/** Stores the good posts and names the bad. It fails as a whole only if none was good. */
function deliverEach(
  items: unknown[],
  deliver: (item: unknown, context: TaskContext) => Reply,
  context: TaskContext,
): Reply {
  if (items.length === 0 || items.length > MOST_IN_BATCH)
    throw new Refusal("invalid", `The body must carry 1 to ${MOST_IN_BATCH} articles.`);
  const results = items.map((item, index) => {
    const id = ["string", "number"].includes(typeof peek(item, "id"))
      ? String(peek(item, "id")).slice(0, 100)
      : `number ${index + 1}`;
    try {
      return { id, ...context.db.attempt(() => deliver(item, context)) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { id, ...refusal({ errorBody }, problemOf(error)!) };
    }
  });
  const good = results.filter(succeeded);
  const bad = results.filter(({ status }) => status !== 200);
  const reason = bad.map(({ id, reason }) => `Article ${id}: ${reason}`).join(" ") || undefined;
  const errors = bad.map(({ id, reason }) => ({ id, error: reason }));
  const { status, outcome } = good[0] ?? bad[0]!;
  const body = { success: bad.length === 0, articles: good.map(({ body }) => body), errors, error: reason };
  return {
    status,
    body,
    reason,
    outcome: results.length > 1 ? `${good.length} of ${results.length} stored` : outcome,
  };
}
