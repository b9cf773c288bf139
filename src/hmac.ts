import { createHmac, hash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";

export function hmac(secret: string, ...parts: (string | Buffer)[]): string {
  return parts.reduce((mac, part) => mac.update(part), createHmac("sha256", secret)).digest("hex");
}

/** Compares digests, so that the time it takes tells nothing of a secret, not even its length. */
export function matchesAny(given: string, expected: string[]): boolean {
  const digest = (text: string) => hash("sha256", text, "buffer");
  return expected.some((candidate) => timingSafeEqual(digest(given), digest(candidate)));
}

export const header = (headers: IncomingHttpHeaders, name: string): string =>
  String(headers[name.toLowerCase()] ?? "");

export const bearerToken = (headers: IncomingHttpHeaders): string =>
  /^bearer +(.+)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
