import { resolve } from "node:path";
import * as z from "zod";
import { messageSettings } from "./alerts/messages/addresses.ts";
import { unlessBlank, webAddress } from "./content/values/fields.ts";
import { isWebAddress } from "./content/values/paths.ts";
import { validate } from "./refusal.ts";

const PORT = "must be a whole number from 0 to 65535";

const environment = z.object({
  PORT: unlessBlank(
    z.string().trim().regex(/^\d+$/, PORT).transform(Number).pipe(z.number().max(65535, PORT)),
  ),
  HOST: unlessBlank(z.string().trim()),
  POSTERN_DATA_DIR: unlessBlank(z.string()),
  POSTERN_SITE_URL: unlessBlank(
    z
      .string()
      .trim()
      .refine(
        (url) => isWebAddress(url) && !/[?#@]/.test(url),
        "must be an http(s) address with no query or password, such as https://example.com/blog",
      ),
  ),
  POSTERN_CACHE_MB: unlessBlank(
    z
      .string()
      .trim()
      .regex(/^\d{1,5}$/, "must be a whole number of megabytes")
      .transform(Number),
  ),
  POSTERN_INDEXNOW_URL: unlessBlank(webAddress),
  POSTERN_REBUILD_URL: unlessBlank(z.string().trim().pipe(webAddress)),
  // These are only checked here. They are read when a message is sent, because the editor can replace them.
  ...messageSettings.shape,
  POSTERN_FETCH: unlessBlank(
    z
      .string()
      .trim()
      .toLowerCase()
      .pipe(z.enum(["public", "any", "off"], "must be public, any or off")),
  ),
});

/** The settings that come from the environment. Everything else is in the database. */
export function readConfig(env: Record<string, string | undefined>) {
  const set = validate(environment, { ...env });
  return {
    port: set.PORT ?? 3000,
    host: set.HOST ?? "127.0.0.1",
    dataDir: resolve(set.POSTERN_DATA_DIR ?? "data"),
    siteUrl: set.POSTERN_SITE_URL,
    cacheBytes: (set.POSTERN_CACHE_MB ?? 32) * 1024 * 1024,
    indexNowUrl: set.POSTERN_INDEXNOW_URL ?? "https://api.indexnow.org/indexnow",
    rebuildUrl: set.POSTERN_REBUILD_URL,
    fetch: set.POSTERN_FETCH ?? "public",
  };
}

export type Config = ReturnType<typeof readConfig>;

export const publicUrlOf = ({ siteUrl, port }: Config): string => siteUrl ?? `http://localhost:${port}`;
