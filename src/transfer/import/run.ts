import { setTimeout as sleep } from "node:timers/promises";
import { checkEdit } from "../../content/edit.ts";
import { obstacleToExport } from "../../content/exportable.ts";
import { readSettings } from "../../content/settings.ts";
import type { SiteAddress } from "../../content/site-address.ts";
import type { Db } from "../../db/db.ts";
import { mapAddresses } from "../../html/addresses.ts";
import { nestsTooDeep } from "../../html/nesting.ts";
import { Refusal } from "../../refusal.ts";
import { fingerprintOf, intoArticles, stateOf } from "./articles.ts";
import { ImportedImages } from "./images.ts";
import { isImageAddress, localLink } from "./old-addresses.ts";
import { openSource } from "./open.ts";
import { claim, type Prepared, saveImported } from "./save.ts";
import { adoptSite, languageOf } from "./site-settings.ts";
import type { OldPost, Source } from "./source.ts";

export interface Options {
  site: SiteAddress;
  oldSite?: SiteAddress;
  uploads?: string;
  dryRun?: boolean;
  onProgress?: (done: number, total: number) => void;
}

export interface Item {
  name: string;
  outcome: "imported" | "unchanged" | "skipped";
  reason?: string;
  path?: string;
  status?: string;
  notes?: string[];
  /** Why AutoPSEO could not adopt it. */
  notAdoptable?: string;
}

const BATCH = 100;

/** Imports an export, and accounts for each of its items. */
export async function importFrom(db: Db, path: string, options: Options) {
  const source = await openSource(path, { ...options, timeZone: readSettings(db).timeZone });
  const run = new Run(db, source, options);
  await run.all();
  const { items, images } = run;
  const count = (outcome: Item["outcome"]) => items.filter((item) => item.outcome === outcome).length;
  const counts = {
    total: source.total,
    imported: count("imported"),
    unchanged: count("unchanged"),
    skipped: count("skipped"),
  };
  return { format: source.format, dryRun: Boolean(options.dryRun), ...counts, images: images.counts, items };
}

export type Report = Awaited<ReturnType<typeof importFrom>>;

class Run {
  readonly items: Item[] = [];
  readonly images: ImportedImages;
  readonly #db: Db;
  readonly #source: Source;
  readonly #options: Options;
  /** A dry run undoes each write, so it has to remember which addresses it would have filled. */
  readonly #filled = new Set<string>();
  #steps: (() => Promise<unknown>)[] = [];

  constructor(db: Db, source: Source, options: Options) {
    this.#db = db;
    this.#source = source;
    this.#options = options;
    this.images = new ImportedImages(db, { ...options, oldSite: source.oldSite });
  }

  async all(): Promise<void> {
    const { language } = await this.#write(() => adoptSite(this.#db, this.#source));
    const stated = languageOf(this.#source);
    const defaultLanguage = stated && stated.split("-")[0] !== language.split("-")[0] ? stated : language;
    const waiting = new Map<string, OldPost[]>();
    const redirected = new Set<string>();

    for await (const entry of this.#source.entries()) {
      if ("skipped" in entry) {
        const notes: string[] = [];
        if (entry.image && isImageAddress(entry.image)) await this.images.take(entry.image, notes);
        this.#report({ name: entry.skipped, outcome: "skipped", reason: entry.reason, notes });
      } else if ("redirect" in entry) {
        if (!redirected.has(entry.redirect))
          this.#steps.push(() =>
            this.#write(() => claim(this.#db, entry.redirect, { redirectTo: entry.to })),
          );
        redirected.add(entry.redirect);
      } else {
        const { key = "", size = 1 } = entry.post.group ?? {};
        const group = [...(waiting.get(key) ?? []), entry.post];
        waiting.set(key, group);
        if (group.length < size) continue;
        waiting.delete(key);
        for (const posts of intoArticles(group, language)) await this.#add(posts, defaultLanguage);
      }
      if (this.#steps.length >= BATCH) await this.#flush();
    }
    await this.#flush();
  }

  async #add(posts: OldPost[], defaultLanguage: string): Promise<void> {
    const fingerprint = fingerprintOf(posts);
    for (const post of posts) await this.#localise(post);
    const aliases = posts.flatMap(({ path, aliases, lang = defaultLanguage }) =>
      [path, ...aliases].map((alias): [string, string] => [alias, lang]),
    );
    const report = (result: Omit<Item, "name">) => {
      for (const { name, notes } of posts) this.#report({ name, ...result, notes: [...new Set(notes)] });
    };
    const skip = (error: unknown) => {
      if (!(error instanceof Refusal) || error.code === "unavailable") throw error;
      report({ outcome: "skipped", reason: error.details.join("; "), path: posts[0]!.path });
    };
    try {
      const prepared = {
        key: posts[0]!.key,
        fingerprint,
        aliases,
        state: checkEdit(stateOf(posts, defaultLanguage)),
      };
      this.#steps.push(() => this.#write(() => this.#save(prepared)).then(report, skip));
    } catch (error) {
      skip(error);
    }
  }

  #save(prepared: Prepared): Omit<Item, "name"> {
    const { article, changed } = saveImported(this.#db, prepared);
    const { path, status } = article.state;
    if (
      this.#options.dryRun &&
      changed &&
      status !== "draft" &&
      this.#filled.size === this.#filled.add(path).size
    ) {
      throw new Refusal("path_taken", "another article has, or had, its address");
    }
    return {
      outcome: changed ? "imported" : "unchanged",
      path,
      status,
      notAdoptable: status === "live" ? obstacleToExport(article) : undefined,
    };
  }

  /** Points a post's links and images at this site. */
  async #localise(post: OldPost): Promise<void> {
    const { oldSite } = this.#source;
    const take = (address: string) =>
      this.images.take(
        address,
        post.notes,
        /^(\w+:|\/\/)/.test(address) ? undefined : post.fileOf?.(address),
      );
    if (post.details.cover) post.details.cover.url = await take(post.details.cover.url);
    if (nestsTooDeep(post.html)) return;
    const moved = new Map<string, string>();
    post.html = mapAddresses(post.html, (address, kind) => {
      if (kind === "image") moved.set(address, address);
      return kind === "link" && oldSite ? localLink(address, oldSite, this.#options.site) : address;
    });
    for (const address of moved.keys()) moved.set(address, await take(address));
    if ([...moved].some(([from, to]) => from !== to))
      post.html = mapAddresses(post.html, (address) => moved.get(address) ?? address);
  }

  #write<T>(work: () => T): Promise<T> {
    const db = this.#db;
    return db.write(this.#options.dryRun ? () => db.rehearse(work) : work);
  }

  async #flush(): Promise<void> {
    await Promise.all([
      this.#write(() => this.images.record()),
      ...this.#steps.splice(0).map((step) => step()),
    ]);
    // A running server waits for the same lock.
    await sleep(10);
  }

  #report(item: Item): void {
    // Copied, because a slice of a string would keep the whole of it in memory.
    this.items.push(structuredClone({ ...item, notes: item.notes?.length ? item.notes : undefined }));
    this.#options.onProgress?.(this.items.length, this.#source.total);
  }
}
