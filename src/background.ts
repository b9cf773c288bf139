import type { Logger } from "pino";
import { publishDueArticles } from "./content/schedule.ts";
import type { Db } from "./db/db.ts";
import { copyImage } from "./media/copy-image.ts";
import type { FetchPolicy } from "./media/fetch.ts";
import { JobRunner } from "./media/jobs.ts";
import { snapshotIfDue } from "./transfer/daily-snapshot.ts";

const ROUND_MS = 1000;

/** What the server does unasked. Returns the function that stops it. */
export function startBackground(db: Db, policy: FetchPolicy | undefined, log: Logger): () => Promise<void> {
  // With fetching off, jobs stay queued for a start that has it on.
  const jobs = new JobRunner(db, policy ? { image: copyImage(db, policy) } : {});
  let round: Promise<void> | undefined;
  const work = async () => {
    db.changes.catchUp();
    jobs.startDue();
    await publishDueArticles(db);
  };
  const startRound = () => {
    round ??= work()
      .catch((err: unknown) => log.warn({ err }, "background work failed"))
      .finally(() => (round = undefined));
  };

  const timer = setInterval(startRound, ROUND_MS).unref();
  let soon: NodeJS.Immediate | undefined = setImmediate(startRound);
  db.changes.listen((subjects) => {
    if (soon && subjects.includes("jobs")) soon = setImmediate(startRound);
  });

  const stopping = new AbortController();
  const snapshot = () =>
    void snapshotIfDue(db, stopping.signal).catch(
      (err: unknown) => stopping.signal.aborted || log.warn({ err }, "no snapshot was taken"),
    );
  const hourly = setInterval(snapshot, 3_600_000).unref();
  snapshot();

  return async () => {
    stopping.abort();
    clearInterval(hourly);
    clearInterval(timer);
    clearImmediate(soon);
    soon = undefined;
    await Promise.all([round, jobs.close()]);
  };
}
