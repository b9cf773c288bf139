import { execFile, type ExecFileException } from "node:child_process";
import { hash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Db } from "../db/db.ts";
import { packageFile } from "../package-file.ts";
import { Refusal } from "../refusal.ts";
import { findImage, type Image, type ImageSource, recordImage } from "./images.ts";

export const mediaFolder = (dataDir: string): string => join(dataDir, "media");

let lastResize: Promise<unknown> = Promise.resolve();

/** Checks an image, and keeps it under the hash of its bytes. */
export async function storeImage(db: Db, bytes: Buffer, source?: ImageSource): Promise<Image> {
  const sha256 = hash("sha256", bytes);
  if (source?.sha256 && source.sha256 !== sha256)
    throw new Error("The image does not have the SHA-256 that its sender stated.");
  const image =
    findImage(db, { url: "", sha256 }) ??
    (await inTurn(() => resize(mediaFolder(db.dataDir), sha256, bytes)));
  await db.write(() => recordImage(db, image, source?.url));
  return image;
}

/** One at a time, which bounds the memory that images take on a small server. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = lastResize.then(work, work);
  lastResize = result;
  return result;
}

async function resize(folder: string, hash: string, bytes: Buffer): Promise<Image> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const program = [packageFile("dist/src/media/resize.js"), folder, hash];
  const running = promisify(execFile)(process.execPath, program, {
    timeout: 60_000,
    killSignal: "SIGKILL",
    env: {},
  });
  running.child.stdin?.on("error", () => {}).end(bytes);
  try {
    return { hash, ...JSON.parse((await running).stdout) };
  } catch (error) {
    const { code, stderr } = error as ExecFileException;
    const reason = stderr?.trim() || "The image took too long, or too much memory, to resize.";
    throw new Refusal(code === 2 ? "invalid" : "unavailable", reason);
  }
}
