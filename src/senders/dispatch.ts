import pLimit from "p-limit";
import type { Logger } from "pino";
import { logDelivery } from "./delivery-log.ts";
import { parsePayload } from "./payload.ts";
import { problemOf } from "./problems.ts";
import {
  type TaskContext,
  type Problem,
  type Reply,
  refusal,
  type Sender,
  type SignedRequest,
  type Task,
} from "./sender.ts";

const FAULT: Problem = {
  status: 503,
  code: "unavailable",
  details: ["The site failed, and stored nothing. Its log has the cause."],
};

/** Enough parts of a batch to share a disk sync, and few enough that other deliveries do not wait behind them. */
const PARTS_AT_ONCE = 20;

/** Runs a verified request. An anonymous one leaves no entry in the delivery log. */
export async function dispatch(
  { db, siteUrl, log }: TaskContext & { log: Logger },
  sender: Sender,
  request: SignedRequest,
  { anonymous }: { anonymous: boolean },
): Promise<Reply> {
  const task = taskOf(sender, request);
  const refuse = (err: unknown) => {
    const problem = problemOf(err) ?? FAULT;
    if (problem === FAULT) log.error({ err, sender: sender.name }, "delivery failed");
    return task.refuse?.(problem) ?? refusal(sender, problem);
  };
  const parts = task.parts && (await writeEach({ db, siteUrl }, task.parts, refuse));
  const run = () => task.run({ db, siteUrl }, parts);
  const record = (reply: Reply) => {
    if (!anonymous) logDelivery(db, sender.name, task, reply);
    return reply;
  };
  // An answer that needed no write does not wait for its log entry, nor fail with it.
  const recordLater = (reply: Reply) => {
    if (!anonymous)
      db.write(() => record(reply)).catch((err: unknown) => log.warn({ err }, "delivery not logged"));
    return reply;
  };

  let reply: Reply;
  try {
    reply = task.writes ? await db.write(() => record(run())) : recordLater(db.read(run));
  } catch (err) {
    reply = recordLater(refuse(err));
  }
  const { status, outcome, reason, dropped } = reply;
  log[anonymous ? "debug" : dropped ? "warn" : "info"](
    { sender: sender.name, event: task.event.slice(0, 100), status, outcome, reason, dropped },
    "delivery",
  );
  return reply;
}

/** Once storage has failed, the remaining parts get the same reply, rather than each waiting for it in turn. */
function writeEach(
  context: TaskContext,
  parts: NonNullable<Task["parts"]>,
  refuse: (error: unknown) => Reply,
) {
  let outage: Reply | undefined;
  return pLimit(PARTS_AT_ONCE).map(parts, async (part) => {
    try {
      return outage ?? (await context.db.write(() => part(context)));
    } catch (error) {
      const reply = refuse(error);
      if (problemOf(error)?.code === "unavailable") outage = reply;
      return reply;
    }
  });
}

/** A body that cannot be read is refused and logged like any task that fails. */
function taskOf(sender: Sender, request: SignedRequest): Task {
  try {
    return sender.interpret(parsePayload(request.body), request);
  } catch (error) {
    const run = () => {
      throw error;
    };
    return { event: "unreadable", writes: false, run };
  }
}
