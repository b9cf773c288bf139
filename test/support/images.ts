import { createHash } from "node:crypto";
import sharp from "sharp";

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

export const png = (background = "teal", width = 900, height = 600) =>
  sharp({ create: { width, height, channels: 3, background } })
    .png()
    .toBuffer();

/** How long `expect.poll` waits for work that follows an answer. */
export const SOON = { timeout: 15_000, interval: 25 };
