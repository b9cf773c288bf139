import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { article, pathOf, range, WORDS } from "../articles.ts";
import { eachOnce, figure, median } from "../load.ts";
import { payload, PROGRAM, startPostern } from "../postern.ts";

const MINUTES = 10;
const ARTICLES = 3000;

/** Readers, crawlers, deliveries and the command line, all at once. */
export async function soak(): Promise<string> {
  const postern = await startPostern();
  const deliver = (number: number, edition = 0) =>
    postern.deliver(payload("article.updated", { article: article(number, [], edition) }));
  await eachOnce(range(ARTICLES), deliver);

  const until = Date.now() + MINUTES * 60_000;
  let requests = 0;
  const every = async (
    pauseMs: number,
    act: (turn: number) => Promise<{ status: number }>,
    expected = 200,
  ) => {
    for (let turn = 0; Date.now() < until; turn++, requests++) {
      assert.equal((await act(turn)).status, expected);
      await sleep(pauseMs);
    }
  };
  const read = (path: string, encoding = "br") =>
    postern.request(path, { headers: { "Accept-Encoding": encoding } });
  const write = async (turn: number) => {
    const running = promisify(execFile)(process.execPath, [PROGRAM, "article", "put", "-"], {
      env: { POSTERN_DATA_DIR: postern.dataDir },
    });
    running.child.stdin?.end(JSON.stringify({ path: `/mine-${turn}`, copy: { title: "Mine" } }));
    await running;
    return read(`/mine-${turn}`);
  };
  const samples: number[] = [];
  const sampling = setInterval(() => samples.push(postern.memory()), 1000);
  await Promise.all([
    ...["br", "gzip", "identity"].map((encoding) =>
      every(5, (turn) => read(pathOf((turn * 7) % ARTICLES), encoding)),
    ),
    every(50, (turn) => read(["/", "/feed.xml", "/sitemap.xml", `/?page=${2 + (turn % 200)}`][turn % 4]!)),
    every(20, (turn) => read(`/nothing-${turn}`), 404),
    every(200, (turn) => read(`/search?q=${WORDS[turn % 5000]}`)),
    every(100, (turn) => deliver((turn * 13) % ARTICLES, turn + 1)),
    every(10_000, write),
  ]);
  clearInterval(sampling);
  await postern.stop();

  const byMinute = range(MINUTES).map((minute) => median(samples.slice(minute * 60, minute * 60 + 60)));
  const summary = `${requests} requests, none failed; MiB by minute: ${byMinute.map(figure).join(", ")}`;
  assert.ok(byMinute.at(-1)! < byMinute[2]! * 1.15, summary);
  return summary;
}
