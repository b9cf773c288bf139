// A program of its own, so that a hostile image can crash or swell only this process, and so that the
// server never carries the image library. It reads an image on standard input and prints what it is.
import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import sharp from "sharp";
import { sizeName, widthsFor } from "./sizes.ts";

const MOST_PIXELS = 50_000_000;
const [folder = "", hash = ""] = process.argv.slice(2);

// Only these decoders ever see the bytes. SVG can hold scripts and point at other files.
sharp.block({ operation: ["VipsForeignLoad"] });
sharp.unblock({
  operation: ["Jpeg", "Png", "Webp", "Nsgif", "Heif"].map((name) => `VipsForeignLoad${name}Buffer`),
});

async function convert(original: Buffer) {
  const image = sharp(original, { animated: true, autoOrient: true, limitInputPixels: MOST_PIXELS });
  const { format, autoOrient, pageHeight } = await image.metadata();
  const { width } = autoOrient;
  const extension = format === "heif" ? "avif" : format === "jpeg" ? "jpg" : format;
  const files = new Map([[`${hash}.${extension}`, original]]);
  for (const size of widthsFor(width))
    files.set(sizeName(hash, size), await image.clone().resize(size).webp().toBuffer());
  return { files, facts: { extension, width, height: pageHeight ?? autoOrient.height } };
}

try {
  const { files, facts } = await convert(await buffer(process.stdin)).catch((error: Error) => {
    process.exitCode = 2;
    throw /pixel limit/.test(error.message)
      ? new Error("The image has over 50 million pixels.")
      : new Error("This is not a readable JPEG, PNG, WebP, GIF or AVIF image.");
  });
  for (const [name, bytes] of files) {
    const unfinished = join(folder, `.${process.pid}.${name}`);
    await writeFile(unfinished, bytes, { flush: true });
    await rename(unfinished, join(folder, name));
  }
  console.log(JSON.stringify(facts));
} catch (error) {
  console.error((error as Error).message);
  process.exitCode ??= 1;
}
