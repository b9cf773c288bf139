import { finished } from "node:stream";
import { type Request, type Response, Router } from "express";
import type { Logger } from "pino";
import { Bodies, TooLarge } from "./bodies.ts";
import type { Connections } from "./connections.ts";
import { logDelivery } from "./delivery-log.ts";
import { senders } from "./index.ts";
import { parsePayload, smallEventOf } from "./payload.ts";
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

const BODY_EATEN =
  "A body parser ahead of Postern has consumed the raw bytes of the request. Mount Postern before express.json() and its like.";

/** `/webhooks/<sender>`: verify the bytes, then parse, then dispatch. */
export function webhooks(dependencies: Dependencies): Router {
  const router = Router({ caseSensitive: true });
  const bodies = new Bodies(dependencies.db.dataDir);
  for (const sender of senders) {
    router.all(`/webhooks/${sender.name}`, async (req, res) => {
      const { status, body } = await receive(sender, req, res, bodies, dependencies);
      const json = Buffer.from(JSON.stringify(body));
      res.writeHead(status, {
        "Content-Type": "application/json; charset=utf-8",
        "Content-Length": json.length,
        "Cache-Control": "no-store",
      });
      if (req.complete) return void res.end(json);
      // Closing on a client that is still sending would cost it the answer.
      res.write(json);
      finished(req.resume(), () => res.end());
    });
  }
  return router;
}

async function receive(
  sender: Sender,
  req: Request,
  res: Response,
  bodies: Bodies,
  dependencies: Dependencies,
): Promise<Reply> {
  const turnAway = (status: number, code: string, reason: string) => {
    dependencies.log.debug({ sender: sender.name, status, reason }, "request turned away");
    return refusal(sender, { status, code, details: [reason] });
  };
  const { connections } = dependencies;
  const secrets = connections.secretsOf(sender);
  if (sender.answersProbes && isOpen(sender, secrets) && ["GET", "HEAD"].includes(req.method))
    return { status: 200, body: { ok: true }, outcome: "probed" };
  if (req.method !== "POST") {
    res.set("Allow", "POST");
    return turnAway(405, "method_not_allowed", `${sender.title} sends its articles here with POST.`);
  }
  let body: Buffer;
  try {
    // A host app's express.raw() leaves the bytes as they were. Any other parser has used them up.
    if (req.readableDidRead && !Buffer.isBuffer(req.body)) throw new Error(BODY_EATEN);
    body = req.body instanceof Buffer ? req.body : await bodies.read(req);
  } catch (err) {
    if (err instanceof TooLarge) return turnAway(413, "too_large", "The body is over 10 MB.");
    if (!req.errored) dependencies.log.error({ err }, "a body could not be read");
    return turnAway(
      503,
      "unavailable",
      req.readableEnded && req.body ? BODY_EATEN : "The site could not take in the body just now.",
    );
  }

  const request = { headers: req.headers, body };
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
