import { existsSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import send from "send";
import { MEDIA_PATH } from "../../media/images.ts";
import { mediaFolder } from "../../media/store-image.ts";
import { IMMUTABLE } from "./encode.ts";

/** Only the resized copies are served. An original may hold the GPS position of the camera. */
const RESIZED = new RegExp(`^${MEDIA_PATH}/([0-9a-f]{64}-\\d{1,4}\\.webp)$`);

/** Returns whether there is an image at `path`. */
export function serveMedia(
  req: IncomingMessage,
  res: ServerResponse,
  dataDir: string,
  path: string,
): boolean {
  const name = RESIZED.exec(path)?.[1];
  if (!name || !existsSync(join(mediaFolder(dataDir), name))) return false;
  res.setHeader("Cache-Control", IMMUTABLE).setHeader("X-Content-Type-Options", "nosniff");
  send(req, name, { root: mediaFolder(dataDir) }).pipe(res);
  return true;
}
