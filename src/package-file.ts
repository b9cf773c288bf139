import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("postern/package.json"));

/** A file that ships with Postern, whether it runs from source, from `dist` or from `node_modules`. */
export const packageFile = (...segments: string[]): string => join(root, ...segments);
