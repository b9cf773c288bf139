import { article, copy, envelope } from "./site.ts";

const MAX_ATTEMPTS = 8;

export const wordsOf = ({ sections }) => sections[0].bodyHtml.replace(/<\/?p>/g, "");

/**
 * AutoPSEO's side of one article, written from the vendor's page. Where the page is silent we assume that a
 * change is written even if its re-read fails, that a re-read takes the category along with the text, and that
 * a re-read falls back on the article's former paths.
 *
 * `editsKnown` is no part of the protocol. It counts the owner's edits that a text descends from, and travels
 * beside the requests so that the referee need not trust any version.
 */
export class AutoPseo {
  article;
  /** A newer delivery supersedes a waiting one, so an article's outbox holds one at most. */
  waiting;
  #network;
  #home;
  #takesPaths;
  #met;
  #ids = 0;

  constructor({ network, home, takesPaths, met }) {
    this.#network = network;
    this.#home = home;
    this.#takesPaths = takesPaths;
    this.#met = met;
  }

  async create(words, path) {
    this.#start({ words, path, category: null, editsKnown: 0, confirmed: true });
    await this.#queue("article.published");
  }

  async write(changes) {
    if (this.article.live) await this.reread();
    Object.assign(this.article, changes, { live: true, written: true, rev: this.article.rev + 1 });
    this.article.paths.add(this.article.path);
    await this.#queue("article.updated");
  }

  async unpublish() {
    this.article.live = false;
    await this.#queue("article.unpublished");
  }

  async republish() {
    this.article.live = true;
    await this.#queue("article.updated");
  }

  async stopHosting() {
    await this.#queue("article.published");
  }

  async attempt() {
    const delivery = this.waiting;
    if (++delivery.attempts > 1) this.#met("retry");
    const answer = await this.#network.send(delivery);
    const temporary = !answer || answer.status >= 500;
    if (!temporary || delivery.attempts === MAX_ATTEMPTS) this.waiting = undefined;
    if (answer?.status !== 200 || !answer.json.version) return;
    Object.assign(this.article, { version: answer.json.version, confirmed: true });
  }

  async reread() {
    for (const path of [...this.article.paths].toReversed()) {
      const answer = await this.#call("site.export", {
        export: { what: "articles", paths: [path], limit: 1 },
      });
      if (!answer) return;
      const [item] = answer.json.items;
      if (!item) continue;
      if (item.version === this.article.version) return;
      this.#met("site's text taken");
      Object.assign(this.article, taken(item, answer), { rev: this.article.rev + 1 });
      if (this.#takesPaths) this.article.path = item.path;
      return;
    }
  }

  async scan() {
    const answer = await this.#network.scan(async (call) => {
      for (let cursor; cursor !== null;) {
        const page = await call(envelope("site.export", { export: { what: "articles", cursor, limit: 10 } }));
        const item = page.json.items.find(({ path }) => path.startsWith(`${this.#home}-`));
        if (item) return { ...page, item };
        cursor = page.json.next;
      }
    });
    if (!answer) return;
    const { externalId, path } = answer.item;
    this.#start({ ...taken(answer.item, answer), externalId, path, confirmed: false });
  }

  async adopt() {
    const { externalId, id, path } = this.article;
    const answer = await this.#call("articles.adopted", {
      articles: [{ externalId, articleId: id, slug: slugOf(path), path }],
    });
    if (answer?.json.adopted.includes(externalId)) this.article.confirmed = true;
    else if (!this.article.written) this.article = undefined;
  }

  #start(fields) {
    const id = `${slugOf(this.#home)}-id${++this.#ids}`;
    this.article = { id, rev: 1, live: true, paths: new Set([fields.path]), ...fields };
  }

  async #call(event, fields) {
    const answer = await this.#network.send({ body: envelope(event, fields) });
    return answer?.status === 200 ? answer : undefined;
  }

  async #queue(event) {
    const { id, rev, path, words, category, version, editsKnown } = this.article;
    const sent = article({ id, rev, path, slug: slugOf(path), copy: undefined });
    if (event !== "article.unpublished") Object.assign(sent, { copy: copy(words), category });
    if (event === "article.updated") sent.basedOn = version;
    if (this.waiting) this.#met("superseded delivery");
    this.waiting = { body: envelope(event, { article: sent }), editsKnown, attempts: 0 };
    await this.attempt();
  }
}

const slugOf = (path) => path.split("/").at(-1);

const taken = (item, { editsKnown }) => ({
  words: wordsOf(item.copy),
  category: item.category ?? null,
  version: item.version,
  editsKnown,
});
