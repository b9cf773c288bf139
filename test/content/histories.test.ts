import assert from "node:assert/strict";
import { expect, test } from "vitest";
import { wordsOf } from "../support/autopseo-model.ts";
import { playHistory } from "../support/history.ts";
import { startSite } from "../support/site.ts";

const HISTORIES = Number(process.env.HISTORIES ?? 200);
const FIRST_SEED = Number(process.env.SEED ?? 1);
/** Few enough that a scan stays short. */
const PER_SITE = 25;

/** Judges from what the owner did and what became of the page, never from Postern's record of what was seen. */
class Referee {
  takenDown = false;
  #edits = 0;
  #editsSeen = 0;
  #editsIn = new Map();
  #lastEditOf = { words: 0, category: 0, path: 0 };
  #newest = "";
  #accepted = { ids: new Set() };
  #id;

  constructor(context) {
    Object.assign(this, context);
  }

  page() {
    if (!this.#id) return undefined;
    const { copy, category, path, status, version } = this.site.stored(this.#id);
    if (!this.#editsIn.has(version)) this.#editsIn.set(version, this.#edits);
    return { words: wordsOf(copy), category, path, live: status === "live", version };
  }

  async ownerSaves(changes) {
    this.#id = (await (this.#id ? this.site.edit(changes, this.#id) : this.site.put(changes))).id;
    if (changes.status) this.takenDown = changes.status !== "live";
    else this.#edits++;
    for (const name of Object.keys(changes)) this.#lastEditOf[name === "copy" ? "words" : name] = this.#edits;
    this.log(`  page: ${show(this.page())}`);
  }

  async watch(request, deliver) {
    const { event, article } = request.body;
    const before = this.page();
    const answer = await deliver();
    if (!this.#id && answer.json.urls?.length > 0) this.#id = this.site.stored(article.path).id;
    const after = this.page();
    this.met("request");
    if (article) {
      const sent = { ...article, words: article.copy && wordsOf(article.copy), version: article.basedOn };
      this.log(`  ${event} rev ${article.rev} of ${article.id}: ${show(sent)}`);
      this.log(`  ${answer.status} ${answer.json.error ?? short(answer.json.version)}, page: ${show(after)}`);
      this.#judge({ ...request.body, editsKnown: request.editsKnown, sent }, answer, before, after);
    } else {
      if (event === "articles.adopted")
        this.log(`  adoption as ${request.body.articles[0].articleId} arrives`);
      if (answer.json.adopted?.length > 0) this.met("adoption");
      assert.equal(answer.status, 200, `${event} failed: ${answer.text}`);
      assert.deepEqual(after, before, `${event} changed the page`);
    }
    return { ...answer, editsKnown: this.#edits };
  }

  #judge({ id, occurredAt, editsKnown, sent }, answer, before, after) {
    if (answer.status !== 200) {
      assert.equal(answer.json.error, "conflict", `an unexpected refusal: ${answer.text}`);
      assert.deepEqual(after, before, "a refused delivery changed the page");
      return this.#judgeConflict(sent, before);
    }
    if (this.#accepted.ids.has(id) || occurredAt < this.#newest) {
      this.met(this.#accepted.ids.has(id) ? "repeat" : "outdated delivery");
      return assert.deepEqual(after, before, "something older replaced something newer");
    }
    this.#accepted.ids.add(id);
    this.#newest = occurredAt;
    for (const name of ["words", "category", "path"]) {
      if (!before || after[name] === before[name]) continue;
      assert.equal(after[name], sent[name], `the page's ${name} came from nowhere`);
      assert.ok(editsKnown >= this.#lastEditOf[name], `an edit of the ${name} was replaced unseen`);
    }
    if (!sent.copy) return assert.ok(!after?.live, "an unpublished page is still live");

    assert.ok(!this.takenDown, "a delivery overrode the owner's take-down");
    assert.ok(after?.live, "an accepted article is not live");
    if (after.words !== sent.words) {
      const harmless = [undefined, sent.words].includes(this.#accepted.words) && this.#missesAnEdit(sent);
      assert.ok(harmless, "an accepted text was thrown away");
      this.met("rule 5: edit kept");
    } else if (this.#missesAnEdit(sent)) this.met("rule 5: same text");
    else if (this.#editsSeen < this.#edits) this.met("update based on an edit");
    else if (sent.basedOn && sent.basedOn !== before?.version) this.met("stale basedOn accepted");
    if (before && after.path !== before.path) this.met("move by the sender");
    this.#accepted.words = sent.words;
    const versions = [sent.basedOn, answer.json.version];
    this.#editsSeen = Math.max(
      this.#editsSeen,
      ...versions.map((version) => this.#editsIn.get(version) ?? 0),
    );
  }

  #judgeConflict(sent, page) {
    assert.ok(sent.copy, "an unpublish was refused");
    if (this.takenDown) return this.met("conflict with a take-down");
    assert.ok(this.#missesAnEdit(sent), "a conflict without an unseen edit or a take-down");
    assert.ok(![page.words, this.#accepted.words].includes(sent.words), "a conflict over a harmless text");
    this.met("conflict with an edit");
  }

  #missesAnEdit({ basedOn }) {
    return Math.max(this.#editsSeen, this.#editsIn.get(basedOn) ?? 0) < this.#edits;
  }
}

const short = (version) => (version ? `@${version.slice(0, 4)}` : "no version");
const show = (page) =>
  page
    ? [
        page.words,
        page.category && `in ${page.category}`,
        page.path,
        short(page.version),
        page.live === false && "down",
      ]
        .filter(Boolean)
        .join(" ")
    : "none";

const tally = {};
const met = (situation) => void (tally[situation] = (tally[situation] ?? 0) + 1);

async function failureOf(site, seed) {
  const steps = [];
  const log = (line) => steps.push(line);
  try {
    const referee = new Referee({ site, log, met });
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
    const together = seeds.slice(first - FIRST_SEED).slice(0, PER_SITE);
    const failures = (await Promise.all(together.map((seed) => failureOf(site, seed)))).flat();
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
