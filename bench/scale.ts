// The same requests on a small site and a large one. `BENCH_DIR` keeps the sites for the next run.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { article, HUBS, pathOf, range, WORDS } from "./articles.ts";
import { eachOnce, median, report } from "./load.ts";
import { signIn } from "./owner.ts";
import { payload, type Postern, scratchFolder, startPostern } from "./postern.ts";

const SIZES = [1000, Number(process.env.ARTICLES ?? 100_000)];
const LANGUAGES = (process.env.LANGUAGES ?? "de,cs").split(",").filter(Boolean);
const ROUNDS = 40;
const folder = process.env.BENCH_DIR ?? scratchFolder();

const publish = (postern: Postern, number: number) =>
  postern.deliver(payload("article.published", { article: article(number, LANGUAGES) }));

async function siteOf(size: number) {
  const dataDir = join(folder, String(size));
  if (!existsSync(dataDir)) {
    const filling = await startPostern(dataDir);
    const hub = (number: number) => ({
      path: { path: `/guides/topic-${number}`, value: { name: `Topic ${number}` } },
    });
    await eachOnce(range(HUBS), (number) => filling.deliver(payload("path.add", hub(number))));
    await eachOnce(range(size), (number) => publish(filling, number));
    await filling.stop();
  }
  const starts = [];
  for (const _ of range(5)) {
    const started = performance.now();
    const postern = await startPostern(dataDir);
    await postern.request(pathOf(0));
    starts.push(performance.now() - started);
    await postern.stop();
  }
  // With no cache, so that this measures the queries behind it.
  const postern = await startPostern(dataDir, { POSTERN_CACHE_MB: "0" });
  return {
    postern,
    size,
    start: median(starts),
    idle: postern.memory(),
    requests: await requestsOf(postern, size),
  };
}

async function requestsOf(
  postern: Postern,
  size: number,
): Promise<Record<string, (round: number) => Promise<{ status: number }>>> {
  const spread = (round: number) => Math.floor(((round % ROUNDS) * size) / ROUNDS);
  const page = (path: string, query = "") =>
    postern.request(path + query, { headers: { "Accept-Encoding": "br" } });
  const exported = (fields: object) =>
    postern.deliver(payload("site.export", { export: { what: "articles", ...fields } }));
  const reread = (round: number) => exported({ paths: [pathOf(spread(round))], limit: 1 });
  const ids: string[] = [];
  for (const round of range(ROUNDS))
    ids.push(JSON.parse(String((await reread(round)).body)).items[0].externalId);
  const headers = await signIn(postern);
  const editor = (path: string) => postern.request(`/admin${path}`, { headers });
  const lastPage = Number(/Page 1 of (\d+)/.exec(String((await postern.request("/")).body))?.[1]);
  const fresh = Date.now() % 1e7;
  return {
    article: (round) => page(pathOf(spread(round))),
    "article as Markdown": (round) => page(`${pathOf(spread(round))}.md`),
    "first list page": () => page("/"),
    "middle list page": () => page("/", `?page=${lastPage >> 1}`),
    "last list page": () => page("/", `?page=${lastPage}`),
    hub: (round) => page(`/guides/topic-${round % HUBS}`),
    feed: () => page("/feed.xml"),
    "sitemap index": () => page("/sitemap.xml"),
    "sitemap part": () => page("/sitemap-pages-1.xml"),
    "llms.txt": () => page("/llms.txt"),
    "not found": (round) =>
      page(`/nothing-${round}`).then(({ status }) => ({ status: status === 404 ? 200 : 500 })),
    "search, a rare word": (round) => page("/search", `?q=${WORDS[19_000 + round]}`),
    "search, a word on every page": () => page("/search", `?q=${WORDS[0]}`),
    "search, eight such words": () => page("/search", `?q=${WORDS.slice(0, 8).join("+")}`),
    "re-read": reread,
    "export page": (round) => exported({ cursor: `articles:${ids[round % ROUNDS]}` }),
    "editor overview": () => editor(""),
    "editor list": () => editor("/articles"),
    "editor list, a filter that nothing meets": () => editor("/articles?status=draft"),
    "editor search": () => editor(`/articles?q=${WORDS[0]}`),
    "editor article": (round) => editor(`/articles/${ids[round % ROUNDS]}`),
    "editor history": (round) => editor(`/articles/${ids[round % ROUNDS]}/history`),
    delivery: (round) => publish(postern, size + fresh + round),
  };
}

const [small, large] = [await siteOf(SIZES[0]!), await siteOf(SIZES[1]!)];
const compare = (name: string, few: number, many: number) => report(name, few, many, many / few);
report("median, ms", small.size, large.size, "ratio");
for (const name of Object.keys(small.requests)) {
  // In turns, so that both sites meet the same noise; the first quarter warms them up.
  const times = new Map([small, large].map((site) => [site, [] as number[]]));
  for (const round of range(ROUNDS * 2)) {
    for (const [site, taken] of times) taken.push((await eachOnce([round], site.requests[name]!, 1)).median);
  }
  const [few = 0, many = 0] = Array.from(times.values(), (taken) => median(taken.slice(ROUNDS / 2)));
  compare(name, few, many);
}
compare("start to first page", small.start, large.start);
compare("idle memory, MiB", small.idle, large.idle);
compare("memory afterwards, MiB", small.postern.memory(), large.postern.memory());
await Promise.all([small.postern.stop(), large.postern.stop()]);

/** With default settings, once the cache is full and a search has been made. */
async function memoryWithCache({ postern: { dataDir }, size }: typeof small): Promise<number> {
  const postern = await startPostern(dataDir);
  await eachOnce(range(5000), (number) =>
    postern.request(pathOf(number % size), {
      headers: { "Accept-Encoding": number % 3 ? "br" : "identity" },
    }),
  );
  await eachOnce(range(200), (number) => postern.request(`/search?q=${WORDS[number]}`), 1);
  const memory = postern.memory();
  await postern.stop();
  return memory;
}
compare("memory with a full cache, MiB", await memoryWithCache(small), await memoryWithCache(large));
