import { lookup } from "node:dns";
import { messageOf } from "../refusal.ts";
import { type FetchPolicy, followRedirects } from "./guarded-fetch.ts";

const TIME_LIMIT_MS = 10_000;

/** A machine that is offline may say of every name that it does not exist. This one always does, and is never fetched. */
const KNOWN_NAME = "example.com";

const resolverWorks = (policy: FetchPolicy) =>
  new Promise<boolean>((resolve) => (policy.lookup ?? lookup)(KNOWN_NAME, {}, (error) => resolve(!error)));

/** What is wrong with an outside link, if anything. Many sites refuse programs, so few failures prove it dead. */
export async function tryLink(
  address: string,
  policy: FetchPolicy,
  stop: AbortSignal,
): Promise<{ isDead: boolean; reason: string } | undefined> {
  const timeLimit = AbortSignal.timeout(TIME_LIMIT_MS);
  try {
    const { statusCode, response } = await followRedirects(
      address,
      policy,
      AbortSignal.any([stop, timeLimit]),
    );
    response.destroy();
    if (statusCode < 300) return undefined;
    return { isDead: statusCode === 404 || statusCode === 410, reason: `It answered ${statusCode}.` };
  } catch (error) {
    stop.throwIfAborted();
    if (timeLimit.aborted)
      return { isDead: false, reason: `No answer came in ${TIME_LIMIT_MS / 1000} seconds.` };
    if ((error as NodeJS.ErrnoException).code !== "ENOTFOUND")
      return { isDead: false, reason: messageOf(error) };
    const isDead = await resolverWorks(policy);
    return { isDead, reason: isDead ? "There is no such host." : "This server could not look up any name." };
  }
}
