import assert from "node:assert/strict";
import { findArticle } from "../../src/content/articles/article.ts";
import { editsThatRejectingDrops } from "../../src/content/write/approve-or-reject.ts";
import { wordsOf } from "./autopseo-model.ts";

/** Judges from what the owner did and what became of the page, never from Postern's record of what was seen. */
export class Referee {
  takenDown = false;
  #edits = 0;
  #editsSeen = 0;
  #editsIn = new Map();
  #lastEditOf = { words: 0, category: 0, path: 0 };
  #newest = "";
  #accepted = { ids: new Set() };
  #id;
  /** The sender's words, each a unique name, that readers may get. */
  #passed = new Set();
  #wasRejected = false;
  #paths = new Set();
  /** The owner's words that were typed while a text waited. */
  #joined = [];

  constructor(context) {
    Object.assign(this, context);
  }

  page() {
    if (!this.#id) return undefined;
    const { copy, category, path, status, version, review } = this.site.stored(this.#id);
    if (!this.#editsIn.has(version)) this.#editsIn.set(version, this.#edits);
    return { words: wordsOf(copy), category, path, live: status === "live", version, review };
  }

  /** Run after every step: whatever happened, readers get none of the sender's words that have not passed. */
  async checkReaders() {
    const { path } = this.page() ?? {};
    if (path) this.#paths.add(path);
    for (const known of this.#paths) {
      const { text } = await this.site.get(known);
      for (const word of text.match(new RegExp(`(sender|spam)-${this.seed}-x?\\d+`, "g")) ?? [])
        assert.ok(this.#passed.has(word), `readers get ${word} at ${known}, and nobody has approved it`);
    }
  }

  async ownerApproves() {
    const before = this.page();
    await this.site.approve(this.#id);
    assert.deepEqual(
      this.page(),
      { ...before, review: null },
      "approving changed the article or its version",
    );
    for (const word of wordsIn(before)) this.#passed.add(word);
    this.#wasRejected = false;
    this.met("approval");
  }

  async ownerRejects() {
    const before = this.page();
    const named = editsThatRejectingDrops(this.site.db, findArticle(this.site.db, this.#id));
    const { version } = await this.site.reject(this.#id);
    this.#wasRejected = true;
    if (version === before.version) return this.met("rejected article");
    this.#edits++;
    const after = this.page();
    for (const name of FIELDS) if (after[name] !== before[name]) this.#lastEditOf[name] = this.#edits;
    const dropsEdit = this.#joined.some(
      (word) => wordsIn(before).includes(word) && !wordsIn(after).includes(word),
    );
    assert.ok(!dropsEdit || named.length > 0, "a rejection dropped an edit without naming it");
    this.met(dropsEdit ? "rejection drops a named edit" : "rejected update");
  }

  async ownerSaves(changes) {
    if (changes.copy && this.page()?.review) {
      this.#joined.push(wordsOf(changes.copy).split(" ").at(-1));
      this.met("edit joins a waiting text");
    }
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
    if (!this.#id && answer.json.version) this.#id = this.site.stored(article.path).id;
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
    if (this.mode === "flagged" && !this.#wasRejected)
      for (const word of wordsIn(sent)) if (!word.startsWith("spam")) this.#passed.add(word);
    if (after?.review === "waiting") {
      assert.deepEqual(answer.json.urls, [], "a held delivery named an address to announce");
      this.met("held");
    }
    for (const name of FIELDS) {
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

const FIELDS = ["words", "category", "path"];
const wordsIn = ({ words, category }) => `${words} ${category}`.split(" ");

const short = (version) => (version ? `@${version.slice(0, 4)}` : "no version");
const show = (page) =>
  page
    ? [
        page.words,
        page.category && `in ${page.category}`,
        page.path,
        short(page.version),
        page.live === false && "down",
        page.review,
      ]
        .filter(Boolean)
        .join(" ")
    : "none";
