import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type Sqlite from "better-sqlite3";
import type { Image } from "../media/images.ts";
import { sizeName, widthsFor } from "../media/sizes.ts";
import { resizeInChild } from "../media/store-image.ts";
import { Refusal } from "../refusal.ts";

/**
 * Looks in `folder` for the files of every image, and makes missing resized copies again from the original. Returns
 * a warning for each image that lacked a file, and the hashes of those that can no longer be shown.
 */
export async function mendImages(sqlite: Sqlite.Database, folder: string) {
  const isMissing = (name: string) => !statSync(join(folder, name), { throwIfNoEntry: false })?.size;
  const warnings: string[] = [];
  const lost: string[] = [];
  for (const { hash, extension, width } of sqlite.prepare<[], Image>("select * from images").all()) {
    const original = `${hash}.${extension}`;
    const copies = widthsFor(width).map((size) => sizeName(hash, size));
    const missing = [original, ...copies].filter(isMissing);
    if (missing.length === 0) continue;
    if (!missing.includes(original)) await resizeAgain(folder, hash, original);

    const isLost = copies.some(isMissing);
    if (isLost) lost.push(hash);
    const outcome = isLost
      ? "The image is lost, so a restored site leaves it out, and fetches it again if it came from the web."
      : isMissing(original)
        ? "Pages still show the image's resized copies."
        : "The image was resized again from its original.";
    warnings.push(`Missing from media/: ${missing.join(", ")}. ${outcome}`);
  }
  return { warnings, lost };
}

async function resizeAgain(folder: string, hash: string, original: string): Promise<void> {
  try {
    await resizeInChild([folder, hash, await readFile(join(folder, original))]);
  } catch (error) {
    // An original that cannot be resized costs that image alone.
    if (!(error instanceof Refusal)) throw error;
  }
}

/**
 * Stops pages from naming these images, and queues their downloads. It is plain SQL on the first release's tables,
 * because a restored database is not upgraded until it is opened.
 */
export function forgetImages(sqlite: Sqlite.Database, hashes: string[]): void {
  const steps = [
    `insert or replace into jobs (kind, key, payload, attempts, dueAt)
      select 'image', url, json_object('url', url), 0, 0 from imageSources where hash in lost and url like 'http%'`,
    "delete from imageSources where hash in lost",
    "delete from images where hash in lost",
  ];
  for (const step of steps)
    sqlite.prepare(`with lost as (select value from json_each(?)) ${step}`).run(JSON.stringify(hashes));
}
