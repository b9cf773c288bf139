import { hash } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import fresh from "fresh";
import Negotiator from "negotiator";
import type { Page } from "../page.ts";

export type Encoding = "br" | "gzip" | "identity";

/** An answer as it goes on the wire. Cached and uncached pages are both sent from this. */
export interface Encoded {
  status: number;
  /** Not a flat list: `writeHead` takes one, but the middleware of a host app that wraps it may lose them all. */
  headers: Record<string, string>;
  etag: string;
  body: Uint8Array;
}

export const BUSY: Encoded = {
  status: 503,
  headers: { "Retry-After": "1" },
  etag: "",
  body: Buffer.from("Busy. Try again.\n"),
};

const ENCODINGS: Encoding[] = ["br", "gzip", "identity"];

// Clients send few distinct values, and parsing one costs more than the rest of a cached answer.
const preferences = new Map<string, Encoding>();

export function encodingFor(req: IncomingMessage): Encoding {
  const accepted = req.headers["accept-encoding"] ?? "";
  let encoding = preferences.get(accepted);
  if (!encoding) {
    const acceptable = new Negotiator(req).encodings(ENCODINGS);
    encoding = ENCODINGS.find((candidate) => acceptable.includes(candidate)) ?? "identity";
    if (preferences.size >= 100) preferences.clear();
    preferences.set(accepted, encoding);
  }
  return encoding;
}

const COMPRESS: Record<Encoding, (bytes: Buffer) => Buffer> = {
  // Node's default quality would take longer than thirty whole renders.
  br: (bytes) =>
    brotliCompressSync(bytes, {
      params: {
        [constants.BROTLI_PARAM_QUALITY]: 3,
        [constants.BROTLI_PARAM_LGWIN]: 18,
        [constants.BROTLI_PARAM_SIZE_HINT]: bytes.length,
      },
    }),
  gzip: (bytes) => gzipSync(bytes, { level: 4 }),
  identity: (bytes) => bytes,
};

export const IMMUTABLE = "public, max-age=31536000, immutable";

/** Browsers always ask again. A shared cache holds a page for a minute, and for a day if we are down. */
const BRIEFLY = {
  "Cache-Control": "public, max-age=0, s-maxage=60, stale-if-error=86400",
  // Some CDNs never serve a stale page that came with s-maxage.
  "CDN-Cache-Control": "max-age=60, stale-if-error=86400",
};

export function encode(page: Page, encoding: Encoding, siteHeaders: Record<string, string>): Encoded {
  const bytes = Buffer.from(page.body);
  const compressed = bytes.length > 0 && encoding !== "identity";
  const body = compressed ? ownCopy(COMPRESS[encoding](bytes)) : bytes;
  const etag = `W/"${hash("sha1", bytes, "base64url")}"`;
  const headers = {
    "Content-Length": String(body.length),
    ...(page.contentType && { "Content-Type": page.contentType }),
    ...(page.location && { Location: page.location }),
    ...(compressed && { "Content-Encoding": encoding }),
    ...(page.immutable
      ? { "Cache-Control": IMMUTABLE }
      : page.status === 404
        ? { "Cache-Control": "no-cache" }
        : BRIEFLY),
    ...(page.status === 200 && { ETag: etag }),
    Vary: "Accept-Encoding",
    ...siteHeaders,
    ...page.headers,
  };
  return { status: page.status, headers, etag, body };
}

/** zlib returns a view of a larger buffer, all of which the cache would otherwise keep alive. */
function ownCopy(view: Buffer): Buffer {
  const copy = Buffer.allocUnsafeSlow(view.length);
  view.copy(copy);
  return copy;
}

export function send(
  req: IncomingMessage,
  res: ServerResponse,
  { status, headers, etag, body }: Encoded,
): void {
  const unchanged = status === 200 && fresh(req.headers, { etag });
  res.writeHead(unchanged ? 304 : status, headers).end(unchanged ? undefined : body);
}
