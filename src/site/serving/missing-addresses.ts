import { splitAddress } from "../../content/addresses/queries.ts";
import type { PageRequest } from "../page-request.ts";

const PATHS_KEPT = 500;

/** After a script such as `/index.php`, the query names the page. Elsewhere it mostly tracks the reader. */
export const missedAddress = ({ path, search }: PageRequest): string =>
  /\.(php|aspx?|jsp|cfm|cgi)$/.test(path) ? path + splitAddress(search).search : path;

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
