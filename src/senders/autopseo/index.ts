import * as field from "../../content/values/fields.ts";
import { normalisePath } from "../../content/values/paths.ts";
import { Refusal } from "../../refusal.ts";
import { TEST_FAILED } from "../delivery-log.ts";
import { isObject, peek } from "../payload.ts";
import {
  type About,
  type Problem,
  refusal,
  type Reply,
  type Sender,
  type Task,
  type TaskContext,
} from "../sender.ts";
import { errorBody, SENDER } from "./command.ts";
import { commands } from "./commands.ts";
import { ping } from "./ping.ts";
import { SECRET, sign, verify } from "./signature.ts";

export const autopseo: Sender = {
  name: SENDER,
  title: "AutoPSEO",
  evidence: "the vendor's page",
  proof: "an HMAC-SHA256 in X-AutoPSEO-Signature, with a timestamp",
  steps: [
    "In AutoPSEO, open the property's Content page and find “Where articles are published”.",
    "Enter the webhook address and the site's address, then choose “Save and send a test”. This first ping is meant to fail: it creates the secret.",
    "Copy the signing secret that AutoPSEO now shows, and save it here.",
    "Choose “Send a test”. Do that again after any failed ping, or AutoPSEO queues nothing for this site.",
  ],
  secrets: [{ setting: SECRET, label: "Signing secret", commaSeparated: true }],
  needsPing: true,
  verify,
  sign,
  errorBody,
  interpret(payload) {
    const { event } = payload;
    if (typeof event !== "string") throw new Refusal("invalid", "event: is missing");
    if (event === "ping") return ping;
    return event === "test" ? test(payload) : commandTask(event, payload);
  },
};

function commandTask(event: string, payload: Record<string, unknown>) {
  const command = commands.get(event);
  const refuse = (problem: Problem) => {
    const code = (problem.code === "invalid_request" && command?.invalid) || problem.code;
    return refusal(autopseo, { ...problem, code });
  };
  const unknown = {
    status: 400,
    code: "unknown_event",
    details: [`Postern has no event ${event.slice(0, 100)}.`],
  };
  return {
    event,
    subject:
      peek(payload, "article", "path") ??
      peek(payload, "path", "path") ??
      peek(payload, "export", "what") ??
      peek(payload, "article", "id"),
    about: !command || command.isDelivery ? aboutOf(payload) : undefined,
    writes: command?.writes ?? false,
    run: (context: TaskContext) => command?.run(payload, context) ?? refuse(unknown),
    refuse,
  };
}

function aboutOf({ article, path, occurredAt }: Record<string, unknown>): About {
  const hub = peek(path, "path");
  return {
    id: field.identifier.safeParse(
      peek(article, "id") ?? (typeof hub === "string" ? normalisePath(hub) : hub),
    ).data,
    title: peek(article, "copy", "h1") ?? peek(article, "copy", "title") ?? peek(path, "value", "name"),
    occurredAt: field.instant.safeParse(occurredAt).data,
  };
}

/** Runs the real handler on the sample and undoes it. The answer is 200 whatever came of it. */
function test({ id, occurredAt, test }: Record<string, unknown>): Task {
  const sample = isObject(test) ? test : {};
  const event = typeof sample.event === "string" ? sample.event.slice(0, 100) : "";
  const task = commandTask(event, { id, occurredAt, ...sample });
  const report = ({ status, outcome, problem }: Reply): Reply => {
    const body = status === 200 ? { test: event, ok: true } : { test: event, ok: false, error: outcome };
    return { status: 200, body, outcome: problem ? TEST_FAILED : "tested", problem };
  };
  return {
    event: "test",
    subject: event,
    writes: task.writes,
    run: (context) => report(context.db.dryRun(() => task.run(context))),
    refuse: (problem) => report(task.refuse(problem)),
  };
}
