import type { IncomingMessage, ServerResponse } from "node:http";
import type { SiteAddress } from "../content/site-address.ts";
import { EVERYTHING } from "../db/changes.ts";
import type { Db } from "../db/db.ts";
import { encode, encodingFor, send } from "./encode.ts";
import { Misses } from "./misses.ts";
import { PageCache } from "./page-cache.ts";
import type { Page } from "./page.ts";
import { route } from "./route.ts";
import { loadTheme, type Scene } from "./theme.ts";
import { parseVisit, type Visit } from "./visit.ts";

/** The public site. Each `url` here is what follows the base path. */
export class Site {
  readonly misses = new Misses();
  readonly #db: Db;
  readonly #address: SiteAddress;
  readonly #cache = new PageCache();
  #scene: Scene | undefined;

  constructor(db: Db, address: SiteAddress) {
    this.#db = db;
    this.#address = address;
    db.changes.listen((subjects) => {
      if (subjects.includes(EVERYTHING)) this.#scene = undefined;
      this.#cache.drop(subjects);
    });
  }

  get scene(): Scene {
    return (this.#scene ??= loadTheme(this.#db, this.#address));
  }

  serveCached(req: IncomingMessage, res: ServerResponse, url: string): boolean {
    const cached = this.#cache.get(encodingFor(req) + parseVisit(url).cacheKey);
    if (cached) send(req, res, cached);
    return cached !== undefined;
  }

  /** With `passOn`, an address that is not ours goes there instead of getting our 404. */
  serve(req: IncomingMessage, res: ServerResponse, url: string, passOn?: () => void): void {
    const visit = parseVisit(url);
    const { result: page, subjects } = this.#db.changes.trackReads(() => this.render(visit));
    if (page.status === 404 && passOn) return passOn();
    if (page.status === 404) this.misses.count(visit.path);
    const encoding = encodingFor(req);
    const encoded = encode(page, encoding, this.scene.headers);
    if (page.keep) this.#cache.set(encoding + visit.cacheKey, encoded, subjects);
    send(req, res, encoded);
  }

  render(visit: Visit): Page {
    return this.#db.read(() => route(this.scene, visit));
  }
}
