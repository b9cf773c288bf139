import { article, HUBS, pathOf, range } from "./articles.ts";
import { eachOnce, report } from "./load.ts";
import { payload, type Postern, startPostern } from "./postern.ts";

const SMALL = 1000;
const LARGE = Number(process.env.ARTICLES ?? 100_000);
const LANGUAGES = (process.env.LANGUAGES ?? "de,cs").split(",").filter(Boolean);

async function fill(size: number): Promise<Postern> {
  const postern = await startPostern();
  await eachOnce(range(HUBS), (hub) =>
    postern.deliver(
      payload("path.add", { path: { path: `/guides/topic-${hub}`, value: { name: `Topic ${hub}` } } }),
    ),
  );
  await eachOnce(range(size), (number) =>
    postern.deliver(payload("article.published", { article: article(number, LANGUAGES) })),
  );
  return postern;
}

async function measure(postern: Postern, size: number) {
  const spread = range(300).map((index) => Math.floor((index * size) / 300));
  const reread = (number: number) =>
    postern.deliver(
      payload("site.export", { export: { what: "articles", paths: [pathOf(number)], limit: 1 } }),
    );
  const cursors: string[] = [];
  for (const number of spread)
    cursors.push(`articles:${JSON.parse(String((await reread(number)).body)).items[0].externalId}`);
  return {
    "re-read": (await eachOnce(spread, reread, 1)).median,
    "export page": (
      await eachOnce(
        cursors,
        (cursor) => postern.deliver(payload("site.export", { export: { what: "articles", cursor } })),
        1,
      )
    ).median,
  };
}

const [small, large] = [await fill(SMALL), await fill(LARGE)];
const [few, many] = [await measure(small, SMALL), await measure(large, LARGE)];
for (const name of Object.keys(few) as (keyof typeof few)[])
  report(name, few[name], many[name], many[name] / few[name]);
await Promise.all([small.stop(), large.stop()]);
