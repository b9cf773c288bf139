import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { holderOf } from "../../content/addresses/addresses.ts";
import { hasMorePagesThan } from "../../content/derived/page-index.ts";
import type { SiteUrl } from "../../content/values/site-url.ts";
import { EVERYTHING } from "../../db/changes.ts";
import type { Db } from "../../db/db.ts";
import { packageFile } from "../../package-file.ts";
import { BUSY, type Encoded, type Encoding } from "./encode.ts";
import type { BuiltPage } from "../site.ts";
import type { PageRequest } from "../page-request.ts";

/** Below these, a page takes well under 50 ms. */
const LIGHT = { articleBytes: 100_000, pagesSearched: 5000 };
const MOST_WAITING = 64;
const IDLE_MS = 30_000;
/** A thread gives back what a huge page took only by ending. */
const SWOLLEN_BYTES = 48 * 2 ** 20;

export function isHeavy(db: Db, { path }: PageRequest): boolean {
  if (path !== "/search") return (holderOf(db, path.replace(/\.md$/, ""))?.size ?? 0) > LIGHT.articleBytes;
  return hasMorePagesThan(db, LIGHT.pagesSearched);
}

/** Builds the pages that would keep other readers waiting, on a thread that lives only while it is needed. */
export class HeavyPages {
  readonly #db: Db;
  readonly #siteUrl: string;
  #worker: Worker | undefined;
  #idle: NodeJS.Timeout | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  /** What has been written since the page under way was begun. */
  #touched: string[] | undefined;

  constructor(db: Db, siteUrl: SiteUrl) {
    this.#db = db;
    this.#siteUrl = siteUrl.url("/");
    db.changes.listen((subjects) => (this.#touched &&= this.#touched.concat(subjects)));
  }

  /** `cached` is asked when the turn comes, so that a crowd waits for one page to be built once. */
  async build(url: string, encoding: Encoding, cached: () => Encoded | undefined): Promise<BuiltPage> {
    if (this.#waiting >= MOST_WAITING) return { encoded: BUSY, subjects: new Set() };
    this.#waiting++;
    const building = this.#last
      .then(() => {
        const encoded = cached();
        return encoded ? { encoded, subjects: new Set<string>() } : this.#ask(url, encoding);
      })
      .finally(() => this.#waiting--);
    // The next turn waits until this one's caller has cached its page.
    this.#last = building.then(
      () => setImmediate(),
      () => this.close(),
    );
    return building;
  }

  async #ask(url: string, encoding: Encoding): Promise<BuiltPage> {
    clearTimeout(this.#idle);
    this.#worker ??= new Worker(packageFile("dist/src/site/serving/heavy-worker.js"), {
      workerData: { dataDir: this.#db.dataDir, siteUrl: this.#siteUrl },
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
      execArgv: [],
    });
    this.#touched = [];
    try {
      this.#worker.postMessage({ url, encoding });
      const [{ encoded, key, subjects, heapBytes }] = (await once(this.#worker, "message")) as [
        BuiltPage & { heapBytes: number },
      ];
      if (heapBytes > SWOLLEN_BYTES) await this.close();
      // The cache has heard of these writes already, so it would never drop a page that was built before them.
      const outdated = this.#touched.some((subject) => subject === EVERYTHING || subjects.has(subject));
      return { encoded, key: outdated ? undefined : key, subjects };
    } finally {
      this.#touched = undefined;
      this.#idle = setTimeout(() => void this.close(), IDLE_MS).unref();
    }
  }

  async close(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    await worker?.terminate();
  }
}
