import type { Db } from "../db/db.ts";
import { download, type FetchPolicy } from "../jobs/guarded-fetch.ts";
import { enqueue } from "../jobs/queue.ts";
import { notePublicChange } from "../jobs/rebuild.ts";
import { findImage, type ImageSource, MEDIA_PATH } from "./images.ts";
import { storeImage } from "./store-image.ts";

/** `askedAt` marks an image that is fetched even if we have a copy. */
type ImageJob = ImageSource & { askedAt?: number };

const canFetch = (url: string) => /^https?:\/\//i.test(url) && URL.canParse(url);

/** Rule 13: asks for a copy of an image, to be fetched after the answer. */
export function wantImage(db: Db, { url, sha256 }: ImageSource): void {
  if (!canFetch(url) || findImage(db, { url, sha256 })) return;
  enqueue(db, "image", sha256 ?? url, { url, sha256 });
}

/** Asks for an image again, since another may have taken its address. Our copy is shown until then. */
export function refreshImage(db: Db, { url, sha256 }: ImageSource): void {
  // A hash, stated or in one of our own addresses, names bytes that cannot change.
  if (sha256 || url.includes(MEDIA_PATH) || !canFetch(url)) return;
  enqueue(db, "image", url, { url, askedAt: Date.now() });
}

export const copyImage =
  (db: Db, policy: FetchPolicy, isPrivate: (hash: string) => boolean) =>
  async (job: ImageJob, signal: AbortSignal) => {
    const earlier = findImage(db, job);
    if (!job.askedAt && earlier) return;
    const bytes = await download(job.url, policy, signal);
    // The job is gone if its article was deleted during the download.
    const queued = db.selectFrom("jobs").select("id").where("kind", "=", "image");
    if (!db.get(queued.where("key", "=", job.sha256 ?? job.url))) return;
    const { hash } = await storeImage(db, bytes, job, signal);
    if (hash !== earlier?.hash && !isPrivate(hash)) await db.write(() => notePublicChange(db));
  };
