import { randomInt } from "node:crypto";
import { readBodies } from "../../src/content/articles/plain-text.ts";
import { recordFingerprints } from "../../src/content/derived/fingerprints.ts";
import { findingsFor } from "../../src/content/review/checks/index.ts";
import { Db } from "../../src/db/db.ts";
import { flatPost, range } from "../articles.ts";
import { scratchFolder } from "../postern.ts";
import { stateOf, store } from "./store.ts";

const RUNS = 100;
const TEMPLATE = flatPost(-1).html;
const KINDS = {
  "ordinary article": flatPost,
  "page of a template": (number: number) => ({
    title: `Town${number}`,
    html: `<p>In Town${number} it costs ${number + 100} euros.</p>${TEMPLATE}`,
  }),
};

function milliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}
const median = (times: number[]) => times.sort((a, b) => a - b)[times.length >> 1]!.toFixed(2);

/** Only the index grows with the site, so only the index is filled: half by one template, and half at random. */
function fillIndex(db: Db, templateKeys: number[], from: number, to: number): void {
  const insert = db.sqlite.prepare("insert or ignore into fingerprints values (?, ?)");
  for (const number of range(to - from, from))
    for (const index of range(6))
      insert.run(
        (number % 2 && templateKeys[index]) || randomInt(-(2 ** 31), 2 ** 31),
        `0000${number + 1e9}`,
      );
}

export async function measureCost(sizes: number[]): Promise<void> {
  const db = await Db.open(scratchFolder());
  let [next, filled] = [0, 0];
  const another = (write: typeof flatPost | (typeof KINDS)["page of a template"]) =>
    stateOf(write(++next), "en", `/article-${next}`);
  for (const write of Object.values(KINDS))
    await db.write(() => range(RUNS).map(() => store(db, undefined, another(write))));
  const shared = db
    .selectFrom("fingerprints")
    .select("key")
    .groupBy("key")
    .having(db.fn.countAll(), ">", RUNS / 2);
  const templateKeys = db.all(shared).map(({ key }) => key);

  for (const size of sizes.length > 0 ? sizes : [1000, 100_000]) {
    await db.write(() => fillIndex(db, templateKeys, filled, size));
    filled = size;
    for (const [kind, write] of Object.entries(KINDS)) {
      const measureOne = () => {
        const [state, article] = [another(write), store(db, undefined, another(write))];
        // The search index needs this reading whether or not the checks run.
        readBodies(state.copy);
        return milliseconds(() => {
          findingsFor(db, { id: "new", state, published: null });
          recordFingerprints(db, { ...article, state });
        });
      };
      const times = await db.write(() => range(RUNS).map(measureOne));
      console.log(`${size} articles, ${kind}: ${median(times)} ms`);
    }
  }

  for (const megabytes of [1, 10])
    for (const [kind, piece] of Object.entries({
      words: TEMPLATE,
      "open brackets": "[insert {{a ",
      placeholders: "{{a}} ",
    })) {
      const state = another(flatPost);
      state.copy.sections[0]!.bodyHtml = piece.repeat((megabytes * 1e6) / piece.length);
      readBodies(state.copy);
      const time = milliseconds(() => findingsFor(db, { id: "new", state, published: null }));
      console.log(`${megabytes} MB of ${kind}: ${time.toFixed(0)} ms`);
    }
  await db.close();
}
