// This runs in a child process, so that a hostile image can exhaust or crash only that process, and so that the
// server never loads the image library.
import { mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { Refusal } from "../refusal.ts";
import { sizeName, widthsFor } from "./sizes.ts";

const MOST_PIXELS = 50_000_000;
const TALLEST_WEBP = 16_383;
/** The encoder holds a whole copy in memory several times over. */
const MOST_PIXELS_IN_COPY = 14_000_000;

// Only these decoders ever see the bytes. SVG can hold scripts and point at other files.
sharp.block({ operation: ["VipsForeignLoad"] });
sharp.unblock({
  operation: ["Jpeg", "Png", "Webp", "Nsgif", "Heif"].map((name) => `VipsForeignLoad${name}Buffer`),
});

// Each file is read once from top to bottom, so a cache and more threads would only hold more of it in memory.
sharp.cache(false);
sharp.concurrency(1);

/** The size that an image counts as. A very tall one is narrowed until its largest copy can be encoded. */
function fittedSize(width: number, height: number) {
  const shape = width / height;
  const widest = Math.max(
    1,
    Math.floor(Math.min(TALLEST_WEBP * shape, Math.sqrt(MOST_PIXELS_IN_COPY * shape))),
  );
  if (Math.max(...widthsFor(width)) <= widest) return { width, height };
  return { width: widest, height: Math.min(TALLEST_WEBP, Math.round(widest / shape)) };
}

async function convert(hash: string, original: Buffer) {
  const image = sharp(original, { animated: true, autoOrient: true, limitInputPixels: MOST_PIXELS });
  const { format, autoOrient, pageHeight } = await image.metadata();
  const { width, height } = fittedSize(autoOrient.width, pageHeight ?? autoOrient.height);
  const extension = format === "heif" ? "avif" : format === "jpeg" ? "jpg" : format;
  const files = new Map([[`${hash}.${extension}`, original]]);
  for (const size of widthsFor(width))
    files.set(
      sizeName(hash, size),
      await image.clone().resize(size, TALLEST_WEBP, { fit: "inside" }).webp().toBuffer(),
    );
  return { files, facts: { extension, width, height } };
}

/** Writes the original and its smaller copies into `folder`, and returns its format and size. */
export default async function resize(folder: string, hash: string, original: Buffer) {
  const { files, facts } = await convert(hash, original).catch((error: Error) => {
    throw /pixel limit/.test(error.message)
      ? new Refusal("invalid", "The image has over 50 million pixels.")
      : new Refusal("invalid", "This is not a readable JPEG, PNG, WebP, GIF or AVIF image.");
  });
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const [name, bytes] of files) {
    const unfinished = join(folder, `.${process.pid}.${name}`);
    await writeFile(unfinished, bytes, { flush: true });
    await rename(unfinished, join(folder, name));
  }
  return { hash, ...facts };
}
