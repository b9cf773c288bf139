const PATHS_KEPT = 500;

/** The addresses that readers have got a 404 for since the server started. */
export class MissingAddresses {
  #hits = new Map<string, number>();

  count(path: string): void {
    if (path.length > 300) return;
    // When the list is full, the rarer half is dropped, so a flood of distinct addresses leaves the frequent ones.
    if (!this.#hits.has(path) && this.#hits.size >= PATHS_KEPT)
      this.#hits = new Map(this.mostHit(PATHS_KEPT / 2));
    this.#hits.set(path, (this.#hits.get(path) ?? 0) + 1);
  }

  mostHit(limit: number): [path: string, hits: number][] {
    return [...this.#hits].sort((a, b) => b[1] - a[1]).slice(0, limit);
  }
}
