import express, { type Request, type Response, Router } from "express";
import type { Logger } from "pino";
import type { Connections } from "./connections.ts";
import { logDelivery } from "./delivery-log.ts";
import { senders } from "./index.ts";
import { LARGEST_BODY, parsePayload, smallEventOf } from "./payload.ts";
import { problemOf } from "./problems.ts";
import { isOpen, settingNames } from "./secrets.ts";
import {
  type Context,
  type Problem,
  type Reply,
  refusal,
  type Sender,
  type SignedRequest,
  type Task,
} from "./sender.ts";

interface Dependencies extends Context {
  connections: Connections;
  log: Logger;
}

const readRaw = express.raw({ type: () => true, limit: LARGEST_BODY, inflate: false });

/** `/webhooks/<sender>`: verify the bytes, then parse, then dispatch. */
export function webhooks(dependencies: Dependencies): Router {
  const router = Router({ caseSensitive: true });
  for (const sender of senders) {
    router.all(`/webhooks/${sender.name}`, async (req, res) => {
      const { status, body } = await receive(sender, req, res, dependencies);
      res.status(status).set("Cache-Control", "no-store").json(body);
    });
  }
  return router;
}

async function receive(
  sender: Sender,
  req: Request,
  res: Response,
  dependencies: Dependencies,
): Promise<Reply> {
  const turnAway = (status: number, code: string, reason: string) => {
    dependencies.log.debug({ sender: sender.name, status, reason }, "request turned away");
    return refusal(sender, { status, code, details: [reason] });
  };
  if (req.method !== "POST") {
    res.set("Allow", "POST");
    return turnAway(405, "method_not_allowed", `${sender.title} sends its articles here with POST.`);
  }
  const failure = await new Promise<{ status?: number } | undefined>((done) => readRaw(req, res, done));
  if (failure?.status === 413) return turnAway(413, "too_large", "The body is over 10 MB.");
  if (failure) return turnAway(400, "bad_json", "The body must arrive whole and uncompressed.");

  const { connections } = dependencies;
  const request = { headers: req.headers, body: req.body ?? Buffer.alloc(0) };
  const secrets = connections.secretsOf(sender);
  const isPing = smallEventOf(request.body) === "ping";
  const fault = isOpen(sender, secrets)
    ? sender.verify(request, secrets)
    : `This site has no secret for ${sender.title} yet: set ${settingNames(sender)}.`;
  if (fault) {
    connections.noteRefusal(sender, fault, isPing);
    return turnAway(401, "bad_signature", fault);
  }
  const verified = !sender.isAnonymous?.(request, secrets);
  if (verified) connections.noteContact(sender, isPing);
  return dispatch(sender, request, verified, dependencies);
}

async function dispatch(
  sender: Sender,
  request: SignedRequest,
  logged: boolean,
  { db, site, log }: Dependencies,
) {
  let task: Task | undefined;
  let reply: Reply;
  const about = () => task ?? { event: "unreadable" };
  const record = (reply: Reply) => {
    if (logged) logDelivery(db, sender.name, about(), reply);
    return reply;
  };
  // An answer that needed no write does not wait for its log entry, nor fail with it.
  const recordLater = (reply: Reply) => {
    if (logged)
      db.write(() => record(reply)).catch((err: unknown) => log.warn({ err }, "delivery not logged"));
    return reply;
  };

  try {
    const { writes, run } = (task = sender.interpret(parsePayload(request.body), request));
    reply = writes
      ? await db.write(() => record(run({ db, site })))
      : recordLater(db.read(() => run({ db, site })));
  } catch (err) {
    const known = problemOf(err);
    if (!known) log.error({ err, sender: sender.name }, "delivery failed");
    const problem = known ?? FAULT;
    reply = recordLater(task?.refuse?.(problem) ?? refusal(sender, problem));
  }
  const { status, outcome, reason } = reply;
  log[logged ? "info" : "debug"](
    { sender: sender.name, event: about().event.slice(0, 100), status, outcome, reason },
    "delivery",
  );
  return reply;
}

const FAULT: Problem = {
  status: 503,
  code: "unavailable",
  details: ["The site failed, and stored nothing. Its log has the cause."],
};
