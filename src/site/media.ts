import type { RequestHandler } from "express";
import { mediaFolder } from "../media/store-image.ts";
import { IMMUTABLE } from "./encode.ts";

/** Only the resized copies are served. An original may carry the place where it was taken. */
export function serveMedia(dataDir: string): RequestHandler<{ name: string }> {
  const headers = { "Cache-Control": IMMUTABLE, "X-Content-Type-Options": "nosniff" };
  return (req, res, next) => {
    if (!/^[0-9a-f]{64}-\d{1,4}\.webp$/.test(req.params.name)) return next();
    res.sendFile(req.params.name, { root: mediaFolder(dataDir), headers }, (error) => {
      if (error && !res.headersSent) next();
    });
  };
}
