import { readFile, stat } from "node:fs/promises";
import { isWebAddress, normalisePath } from "../../content/paths.ts";
import type { SiteAddress } from "../../content/site-address.ts";
import type { Db } from "../../db/db.ts";
import { wantImage } from "../../media/copy-image.ts";
import { LARGEST_DOWNLOAD } from "../../media/fetch.ts";
import { rememberFormerAddress, withoutSize } from "../../media/former-addresses.ts";
import { findImage, largestSize } from "../../media/images.ts";
import { storeImage } from "../../media/store-image.ts";
import { Refusal } from "../../refusal.ts";
import { fileWithin, oldPathOf } from "./old-addresses.ts";

/** Gets an import's images into the media folder: from files at once, and from the web through the queue. */
export class ImportedImages {
  readonly counts = { copied: 0, queued: 0 };
  readonly #db: Db;
  readonly #options: { site: SiteAddress; oldSite?: SiteAddress; uploads?: string; dryRun?: boolean };
  readonly #seen = new Map<string, string>();
  #pending: (() => void)[] = [];

  constructor(
    db: Db,
    options: { site: SiteAddress; oldSite?: SiteAddress; uploads?: string; dryRun?: boolean },
  ) {
    this.#db = db;
    this.#options = options;
  }

  /** Returns the address that an article should name. `file` is where the export itself has the image. */
  async take(address: string, notes: string[], file?: string): Promise<string> {
    const { site, oldSite, uploads } = this.#options;
    const known = this.#seen.get(file ?? address);
    if (known) return known;
    let url =
      oldSite && !file && address.startsWith("/")
        ? (URL.parse(address, oldSite.origin)?.href ?? address)
        : address;
    const uploaded =
      uploads &&
      /\/(?:uploads|content\/images|files\.wordpress\.com)\/(?:size\/\w+\/)?(.*)|\.wordpress\.com\/(.*)/
        .exec(url)
        ?.slice(1)
        .find(Boolean);
    const onDisk =
      file ??
      (uploaded ? (fileWithin(uploads, withoutSize(uploaded)) ?? fileWithin(uploads, uploaded)) : undefined);

    const stored = onDisk && (await this.#copy(onDisk, file ? undefined : url, notes));
    if (file && stored) url = stored;
    if (!onDisk && isWebAddress(url)) this.counts.queued += findImage(this.#db, { url }) ? 0 : 1;
    else if (!onDisk && !url.startsWith("data:"))
      notes.push(`the image ${address.slice(0, 200)} was not found`);

    const formerPath =
      (oldSite && oldPathOf(address, oldSite, site)) ??
      (address.startsWith("/") ? normalisePath(address) : undefined);
    this.#pending.push(() => {
      wantImage(this.#db, { url });
      if (formerPath) rememberFormerAddress(this.#db, formerPath, url);
    });
    this.#seen.set(structuredClone(file ?? address), structuredClone(url));
    return url;
  }

  /** Inside a write. */
  record(): void {
    for (const step of this.#pending.splice(0)) step();
  }

  async #copy(file: string, url: string | undefined, notes: string[]): Promise<string | undefined> {
    try {
      if ((await stat(file)).size > LARGEST_DOWNLOAD)
        throw new Refusal("invalid", "The image is over 20 MB.");
      const image = this.#options.dryRun
        ? undefined
        : await storeImage(this.#db, await readFile(file), url ? { url } : undefined);
      this.counts.copied++;
      return image && largestSize(image).path;
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "invalid") throw error;
      notes.push(`the image ${file} was not copied. ${error.message}`);
      return undefined;
    }
  }
}
