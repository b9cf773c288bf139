import { fork, type ForkOptions } from "node:child_process";
import { once } from "node:events";
import { packageFile } from "./package-file.ts";
import { Refusal, type RefusalCode } from "./refusal.ts";

export type Reply<Result> = { result: Result } | { code: RefusalCode; message: string };

export interface Progress {
  done: number;
  total: number;
}

/** In a child: calls the `onProgress` that `runInChild` was given. */
export const tellProgress = (progress: Progress): void => void process.send?.(progress);

/**
 * Calls the default export of `module`, such as "media/resize.js", in a process of its own, which sees none of the
 * server's environment. Arguments and the result are copied. Whatever the function throws arrives as a `Refusal`.
 */
export async function runInChild<Work extends (...args: never[]) => Promise<unknown>>(
  module: string,
  args: Parameters<Work>,
  {
    onProgress,
    ...options
  }: Pick<ForkOptions, "cwd" | "signal" | "timeout" | "killSignal"> & {
    onProgress?: (progress: Progress) => void;
  } = {},
): Promise<Awaited<ReturnType<Work>>> {
  const child = fork(packageFile("dist/src/child-main.js"), [module], {
    ...options,
    env: {},
    execArgv: [],
    serialization: "advanced",
  });
  const replies: Reply<Awaited<ReturnType<Work>>>[] = [];
  child
    .on("message", (message: (typeof replies)[number] | Progress) =>
      "done" in message ? onProgress?.(message) : replies.push(message),
    )
    .send(args);
  await once(child, "close");
  const [reply] = replies;
  if (!reply) throw new Refusal("unavailable", "The work was stopped: it took too long, or too much memory.");
  if ("result" in reply) return reply.result;
  throw new Refusal(reply.code, reply.message);
}
