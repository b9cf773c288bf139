import type { Db } from "../db/db.ts";
import { download, type FetchPolicy } from "../jobs/guarded-fetch.ts";
import { findImage, type ImageSource } from "./images.ts";
import { enqueue } from "../jobs/queue.ts";
import { storeImage } from "./store-image.ts";

/** Rule 13: asks for a copy of an image, to be fetched after the answer. */
export function wantImage(db: Db, { url, sha256 }: ImageSource): void {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url) || findImage(db, { url, sha256 })) return;
  enqueue(db, "image", sha256 ?? url, { url, sha256 });
}

export const copyImage = (db: Db, policy: FetchPolicy) => async (source: ImageSource, signal: AbortSignal) =>
  findImage(db, source) ?? storeImage(db, await download(source.url, policy, signal), source);
