import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import Sqlite from "better-sqlite3";
import { databaseFile } from "../../src/db/data-folder.ts";
import { article, range } from "../articles.ts";
import { payload, scratchFolder, startPostern } from "../postern.ts";

const KILLS = 200;

export async function kills(): Promise<string> {
  const dataDir = scratchFolder();
  const acknowledged: string[] = [];
  let sent = 0;
  for (const round of range(KILLS)) {
    const postern = await startPostern(dataDir);
    const flood = async () => {
      for (;;) {
        const { status, body } = await postern.deliver(
          payload("article.published", { article: article(sent++) }),
        );
        if (status === 200) acknowledged.push(JSON.parse(String(body)).version);
      }
    };
    const flooding = Promise.allSettled(range(16).map(flood));
    await sleep(100 + ((round * 37) % 200));
    await Promise.all([postern.stop("SIGKILL"), flooding]);
  }

  const sqlite = new Sqlite(databaseFile(dataDir));
  const whole =
    "select version from revisions join addresses using (articleId) join pages using (articleId) join senderRecords using (articleId)";
  const stored = new Set(sqlite.prepare(whole).pluck().all());
  assert.ok(acknowledged.length > KILLS);
  assert.deepEqual(
    acknowledged.filter((version) => !stored.has(version)),
    [],
  );
  assert.equal(sqlite.prepare("select count(*) from articles").pluck().get(), stored.size);
  assert.equal(sqlite.pragma("integrity_check", { simple: true }), "ok");
  return `${KILLS} kills, ${acknowledged.length} acknowledged deliveries, none lost, integrity_check ok`;
}
