// This runs in a child process, so that a hostile image can exhaust or crash only that process, and so that the
// server never loads the image library.
import { mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { Refusal } from "../refusal.ts";
import { sizeName, widthsFor } from "./sizes.ts";

const MOST_PIXELS = 50_000_000;

// Only these decoders ever see the bytes. SVG can hold scripts and point at other files.
sharp.block({ operation: ["VipsForeignLoad"] });
sharp.unblock({
  operation: ["Jpeg", "Png", "Webp", "Nsgif", "Heif"].map((name) => `VipsForeignLoad${name}Buffer`),
});

async function convert(hash: string, original: Buffer) {
  const image = sharp(original, { animated: true, autoOrient: true, limitInputPixels: MOST_PIXELS });
  const { format, autoOrient, pageHeight } = await image.metadata();
  const { width } = autoOrient;
  const extension = format === "heif" ? "avif" : format === "jpeg" ? "jpg" : format;
  const files = new Map([[`${hash}.${extension}`, original]]);
  for (const size of widthsFor(width))
    files.set(sizeName(hash, size), await image.clone().resize(size).webp().toBuffer());
  return { files, facts: { extension, width, height: pageHeight ?? autoOrient.height } };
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
