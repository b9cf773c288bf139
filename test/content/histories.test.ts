import assert from "node:assert/strict";
import { expect, test } from "vitest";
import { playHistory, WATCH_WORDS } from "../support/history.ts";
import { Referee } from "../support/referee.ts";
import { startSite } from "../support/site.ts";

const HISTORIES = Number(process.env.HISTORIES ?? 200);
const FIRST_SEED = Number(process.env.SEED ?? 1);
/** Few enough that a scan stays short. */
const PER_SITE = 25;

const tally = {};
const met = (situation) => void (tally[situation] = (tally[situation] ?? 0) + 1);

async function failureOf(site, mode, seed) {
  const steps = [];
  const log = (line) => steps.push(line);
  try {
    const referee = new Referee({ site, mode, seed, log, met });
    await playHistory({ site, referee, seed, home: `/answers/h${seed}`, log, met });
    met("history");
    return [];
  } catch (error) {
    return [[`SEED=${seed} HISTORIES=1: ${error.message}`, ...steps].join("\n")];
  }
}

const seeds = Array.from({ length: HISTORIES }, (_, index) => FIRST_SEED + index);
const firstSeeds = seeds.filter((_, index) => index % PER_SITE === 0);

test.each(firstSeeds)(
  "random histories from seed %i keep the delivery rules",
  { timeout: 60_000 },
  async (first) => {
    const site = await startSite();
    const mode = Math.ceil(first / PER_SITE) % 2 ? "flagged" : "all";
    await site.settings({ review: { autopseo: mode }, watchWords: WATCH_WORDS });
    const together = seeds.slice(first - FIRST_SEED).slice(0, PER_SITE);
    const failures = (await Promise.all(together.map((seed) => failureOf(site, mode, seed)))).flat();
    const [shortest] = failures.toSorted((a, b) => a.length - b.length);
    assert.ok(!shortest, `${failures.length} failed. The shortest is ${shortest}`);
  },
);

test("the histories met every situation that the rules are for", () => {
  if (process.env.HISTORIES) console.info(tally);
  const situations = [
    "conflict with an edit",
    "conflict with a take-down",
    "rule 5: edit kept",
    "rule 5: same text",
    "update based on an edit",
    "stale basedOn accepted",
    "site's text taken",
    "move by the sender",
    "adoption",
    "held",
    "approval",
    "rejected update",
    "rejected article",
    "edit joins a waiting text",
    "rejection drops a named edit",
    "dropped",
    "502",
    "answer lost",
    "retry",
    "repeat",
    "superseded delivery",
    "outdated delivery",
  ];
  expect(situations.filter((situation) => !tally[situation])).toEqual([]);
});
