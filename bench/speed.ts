// Postern with its default settings, beside bare node:http and any peers. See docs/performance.md.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serialize } from "node:v8";
import { packageFile } from "../src/package-file.ts";
import { article, pathOf, range, WORDS } from "./articles.ts";
import { eachOnce, figure, median, readRate, report } from "./load.ts";
import { peerPath, peersFrom } from "./peers.ts";
import { payload, scratchFolder, signatureOf, startPostern, startProgram } from "./postern.ts";

const ENCODINGS = { plain: "identity", compressed: "gzip, br" };
const ROUNDS = 5;
const numbers = range(1000);
const paths = numbers.map(pathOf);

const postern = await startPostern();
const read = (path: string, encoding: string) =>
  postern.request(path, { headers: { "Accept-Encoding": encoding } });
const publish = (number: number, edition = 0) =>
  payload("article.published", { article: article(number, [], edition) });
await read("/", "br");
report("idle memory, MiB", postern.memory());

// Each server is measured on the second thousand, so that none is timed while it warms up.
await eachOnce(
  range(1000, 1000).map((number) => publish(number)),
  postern.deliver,
);
const delivered = await eachOnce(
  numbers.map((number) => publish(number)),
  postern.deliver,
);
report("deliveries a second, and their p99 in ms", delivered.rate, delivered.p99);

const answers = new Map<string, object>();
const firstRenders: Record<string, number> = {};
await eachOnce(range(1000, 1000).map(pathOf), (path) => read(path, "br"));
for (const [kind, encoding] of Object.entries(ENCODINGS)) {
  firstRenders[kind] = (await eachOnce(paths, (path) => read(path, encoding))).rate;
  report(`first renders a second, ${kind}`, firstRenders[kind]);
  for (const path of paths) {
    const {
      headers: { date: _date, connection: _connection, "keep-alive": _keepAlive, ...headers },
      body,
    } = await read(path, encoding);
    answers.set(`${encoding} ${path}`, { headers: Object.entries(headers).flat(), body });
  }
}
const answersFile = join(scratchFolder(), "answers");
writeFileSync(answersFile, serialize(answers));
const bare = await startProgram([packageFile("dist/bench/bare.js"), answersFile]);

const peers = peersFrom(process.env);
for (const { name, write, get } of peers) {
  if (!write) continue;
  await eachOnce(numbers.slice(0, 200), write);
  const { rate } = await eachOnce(numbers.slice(200), write);
  report(`${name}, writes a second, and Postern's multiple`, rate, delivered.rate / rate);
  await sleep(5000);
  await eachOnce(numbers.slice(0, 200).map(peerPath), (path) => get(path, "identity"));
  for (const [index, [kind, encoding]] of Object.entries(ENCODINGS).entries()) {
    const { rate } = await eachOnce(range(400, 200 + index * 400).map(peerPath), (path) =>
      get(path, encoding),
    );
    report(`${name}, ${kind} pages a second, and Postern's multiple`, rate, firstRenders[kind]! / rate);
  }
}

/** Ten rewrites a second of the very pages that are being read, each checked at once. */
let edition = 0;
async function duringDeliveries(encoding: string, measure: () => Promise<number>): Promise<number> {
  let rate: number | undefined;
  const measuring = measure().then((measured) => (rate = measured));
  while (rate === undefined) {
    const pause = sleep(100);
    const number = (++edition * 37) % numbers.length;
    const before = (await read(pathOf(number), encoding)).headers.etag;
    assert.equal((await postern.deliver(publish(number, edition))).status, 200);
    assert.notEqual((await read(pathOf(number), encoding)).headers.etag, before, "a stale page");
    await pause;
  }
  return measuring;
}

const cache = peers.find(({ write }) => !write);
for (const [kind, encoding] of Object.entries(ENCODINGS)) {
  const quietly = () => readRate(postern.origin, paths, encoding);
  const contestants: Record<string, () => Promise<number>> = {
    Postern: () => eachOnce(paths, (path) => read(path, encoding)).then(quietly),
    "bare node:http": () => readRate(bare.origin, paths, encoding),
    "Postern during 10 deliveries a second": () => duringDeliveries(encoding, quietly),
    ...(cache && { [cache.name]: () => readRate(cache.origin, numbers.map(peerPath), encoding) }),
  };
  if (cache) await eachOnce(numbers.map(peerPath), (path) => cache.get(path, encoding));
  const rates = new Map(Object.keys(contestants).map((name) => [name, [] as number[]]));
  for (const _ of range(ROUNDS))
    for (const [name, measure] of Object.entries(contestants)) rates.get(name)!.push(await measure());
  const ours = median(rates.get("Postern")!);
  for (const [name, taken] of rates)
    report(`cached, ${kind}: ${name}, and Postern's multiple`, median(taken), ours / median(taken));
}

/** How long a cached page waits while strangers ask for something costly, one request at a time. */
async function holdUp(name: string, count: number, ask: (turn: number) => Promise<unknown>): Promise<void> {
  let [done, longest] = [false, 0];
  const asking = eachOnce(range(count), (turn) => ask(turn).then(() => ({ status: 200 })), 1).finally(
    () => (done = true),
  );
  while (!done) {
    longest = Math.max(longest, (await eachOnce([paths[0]!], (path) => read(path, "br"), 1)).median);
    await sleep(1);
  }
  report(`${name}: median ms, and the longest that a reader waited`, (await asking).median, longest);
}

await holdUp("distinct 404s", 5000, (turn) => read(`/nothing-${turn}`, "br"));
await holdUp("distinct searches", 300, (turn) => read(`/search?q=${WORDS[turn]}+${WORDS[turn * 3]}`, "br"));
await holdUp("the feed, the sitemap and llms.txt", 3, (turn) =>
  read(["/feed.xml", "/sitemap-pages-1.xml", "/llms.txt"][turn]!, "br"),
);
const unsigned = Buffer.alloc(10_000_000);
await holdUp("10 MB with a forged signature", 5, () =>
  postern.request("/webhooks/autopseo", {
    method: "POST",
    body: unsigned,
    headers: signatureOf(Buffer.alloc(0)),
  }),
);
report("peak memory so far, MiB", postern.memory("VmHWM"));

const long = article(5000);
long.copy.sections = range(140).flatMap((number) =>
  article(number).copy.sections.map((section) => ({ ...section, bodyHtml: section.bodyHtml.repeat(7) })),
);
const body = payload("article.published", { article: long });
report(`a delivery of ${figure(body.length / 1e6)} MB, ms`, (await eachOnce([body], postern.deliver)).median);
await holdUp("its page and its Markdown", 2, (turn) => read(pathOf(5000) + ["", ".md"][turn], "br"));
report("memory after all that, and its peak, MiB", postern.memory(), postern.memory("VmHWM"));
await Promise.all([postern.stop(), bare.stop()]);
process.exit();
