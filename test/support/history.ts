import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { AutoPseo } from "./autopseo-model.ts";
import { copy } from "./site.ts";

const STEPS = 20;
/** Each is used once in a history, since an update is not held for a word that the published text has. */
export const WATCH_WORDS = Array.from({ length: 2 * STEPS }, (_, number) => `x${number}`);
const FATES = { answered: 12, dropped: 1, "502": 1, "answer lost": 2, delayed: 2, repeated: 2 };

function dice(seed) {
  let rolls = 0;
  const below = (limit) => createHash("sha256").update(`${seed}:${rolls++}`).digest().readUInt32BE() % limit;
  const pick = (weights) => {
    const lots = Object.entries(weights).flatMap(([name, weight]) => Array(weight || 0).fill(name));
    return lots[below(lots.length)];
  };
  return { below, pick };
}

/** Every request that reaches the site passes the referee. One that is late gets there with nobody waiting. */
function unreliableNetwork({ site, referee, random, log, met }) {
  const late = [];
  let quiet = false;
  const fate = () => (quiet ? "answered" : random.pick(FATES));
  const arrive = (request) => referee.watch(request, () => site.deliver(request.body));
  return {
    late,
    calm: () => (quiet = true),
    arriveLate: () => arrive(late.splice(random.below(late.length), 1)[0]),
    async send(request) {
      const outcome = fate();
      if (outcome !== "answered") log(`  ${request.body.event}: ${outcome}`);
      met(outcome);
      if (outcome === "delayed" || outcome === "repeated") late.push(request);
      if (outcome === "502") return { status: 502 };
      if (outcome === "dropped" || outcome === "delayed") return undefined;
      const answer = await arrive(request);
      return outcome === "answer lost" ? undefined : answer;
    },
    // One fate for a whole scan: how many pages it takes depends on other histories, and a seed must not.
    scan: (pages) => (fate() === "answered" ? pages((body) => arrive({ body })) : undefined),
  };
}

/** Plays one article's life, on paths of its own. It depends on nothing but the seed. */
export async function playHistory({ site, referee, seed, home, log, met }) {
  const random = dice(seed);
  const network = unreliableNetwork({ site, referee, random, log, met });
  const sender = new AutoPseo({ network, home, takesPaths: random.below(2) === 0, met });
  let names = 0;
  const fresh = (prefix) => `${prefix}-${seed}-${++names}`;
  const sendersWord = () => (random.below(3) > 0 ? fresh("sender") : `spam-${seed}-${WATCH_WORDS[++names]}`);

  const steps = {
    "owner creates": () => referee.ownerSaves({ path: fresh(home), copy: copy(fresh("owner")) }),
    // The sender's words stay in the text, so an edit that published them would be caught.
    "owner edits the text": () =>
      referee.ownerSaves({ copy: copy(`${referee.page().words} ${fresh("owner")}`) }),
    "owner approves": () => referee.ownerApproves(),
    "owner rejects": () => referee.ownerRejects(),
    "owner changes the category": () => referee.ownerSaves({ category: fresh("owner") }),
    "owner moves": () => referee.ownerSaves({ path: fresh(home) }),
    "owner takes down": () => referee.ownerSaves({ status: random.pick({ withdrawn: 1, draft: 1 }) }),
    "owner publishes again": () => referee.ownerSaves({ status: "live" }),
    "sender creates": () => sender.create(sendersWord(), fresh(home)),
    "sender scans": () => sender.scan(),
    "sender adopts": () => sender.adopt(),
    "sender writes": () => sender.write({ words: sendersWord() }),
    "sender changes the category": () => sender.write({ category: sendersWord() }),
    "sender moves": () => sender.write({ path: fresh(home) }),
    "sender re-reads": () => sender.reread(),
    "sender unpublishes": () => sender.unpublish(),
    "sender publishes again": () => sender.republish(),
    "sender stops hosting": () => sender.stopHosting(),
    "sender retries": () => sender.attempt(),
    "a late request arrives": () => network.arriveLate(),
  };
  const take = async (step) => {
    log(step);
    await steps[step]();
    await referee.checkReaders();
  };

  await take(random.pick({ "sender creates": 3, "owner creates": 2 }));
  for (let step = 0; step < STEPS; step++) await take(random.pick(chances(referee.page(), sender, network)));

  log("the network goes quiet");
  network.calm();
  while (network.late.length > 0) await take("a late request arrives");
  if (sender.waiting) await take("sender retries");
  if (referee.takenDown || (!sender.article && !referee.page().live)) await take("owner publishes again");
  if (!sender.article) await take("sender scans");
  if (!sender.article.confirmed) await take("sender adopts");
  if (!sender.article.live) await take("sender publishes again");
  await take("sender writes");
  if (referee.page().review) await take("owner approves");
  await assertAgreement(site, referee.page(), sender.article);
}

function chances(page, { article, waiting }, { late }) {
  const managed = article?.confirmed && article.live;
  return {
    "owner edits the text": page && 4,
    "owner changes the category": page && 1,
    "owner approves": page?.review === "waiting" && 4,
    "owner rejects": page?.review === "waiting" && 4,
    "owner moves": page && 1,
    "owner takes down": page?.live && 1,
    "owner publishes again": page && !page.live && 4,
    "sender scans": !article && 12,
    "sender adopts": article && !article.confirmed && 12,
    "sender writes": article?.live && 5,
    "sender changes the category": managed && 1,
    "sender moves": managed && 1,
    "sender re-reads": managed && 1,
    "sender unpublishes": managed && 1,
    "sender publishes again": article && !article.live && 5,
    "sender stops hosting": managed && 3,
    "sender retries": waiting && 5,
    "a late request arrives": late.length > 0 && 4,
  };
}

async function assertAgreement(site, page, article) {
  const shared = ({ words, category, version, live }) => ({ words, category, version, live });
  assert.deepEqual(shared(page), shared(article), "the two sides disagree on a quiet network");
  const shown = await site.get(page.path);
  assert.ok(shown.text.includes(`<p>${article.words}</p>`), "readers do not get the agreed text");
  for (const path of article.paths) {
    if (path === page.path) continue;
    const { status, headers } = await site.get(path);
    // A move that was refused or superseded never became an address.
    if (status !== 404)
      assert.equal(headers.location, `https://example.com${page.path}`, `${path} leads astray`);
  }
}
