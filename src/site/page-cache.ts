import { LRUCache } from "lru-cache";
import { EVERYTHING } from "../db/changes.ts";
import type { Encoded } from "./encode.ts";

const CACHE_BYTES = 48 * 1024 * 1024;

interface Entry {
  page: Encoded;
  subjects: string[];
}

/** Encoded pages, each dropped as soon as a write touches a subject that it was built from. */
export class PageCache {
  readonly #keysBySubject = new Map<string, Set<string>>();
  readonly #entries: LRUCache<string, Entry>;

  constructor(maxSize = CACHE_BYTES) {
    this.#entries = new LRUCache({
      maxSize,
      // Headers and bookkeeping count too, or many tiny pages would take far more than the bound.
      sizeCalculation: ({ page, subjects }) => page.body.length + 1000 + subjects.length * 250,
      dispose: ({ subjects }, key) => this.#forget(key, subjects),
    });
  }

  get(key: string): Encoded | undefined {
    return this.#entries.get(key)?.page;
  }

  set(key: string, page: Encoded, subjects: Set<string>): void {
    if (!this.#entries.set(key, { page, subjects: [...subjects] }).has(key)) return;
    for (const subject of subjects) {
      this.#keysBySubject.set(subject, (this.#keysBySubject.get(subject) ?? new Set<string>()).add(key));
    }
  }

  drop(subjects: string[]): void {
    if (subjects.includes(EVERYTHING)) return this.#entries.clear();
    for (const subject of subjects) {
      for (const key of this.#keysBySubject.get(subject) ?? []) this.#entries.delete(key);
    }
  }

  #forget(key: string, subjects: string[]): void {
    for (const subject of subjects) {
      const keys = this.#keysBySubject.get(subject);
      if (keys?.delete(key) && keys.size === 0) this.#keysBySubject.delete(subject);
    }
  }
}
