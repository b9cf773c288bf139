// The last step of `npm run build`. It is no part of the program.
import { rm } from "node:fs/promises";
import { build } from "esbuild";

const SCRIPTS = ["editor", "article", "articles", "conflict", "review"];

await build({
  entryPoints: [...SCRIPTS.map((name) => `src/editor/browser/${name}.ts`), "views/editor/editor.css"],
  entryNames: "[name]",
  outdir: "dist/browser",
  bundle: true,
  minify: true,
  format: "esm",
  logLevel: "warning",
});

// Loading a few files in place of a thousand modules makes the server start three times as fast, in less memory.
await rm("dist/server", { recursive: true, force: true });
await build({
  entryPoints: ["src/cli/serve.ts"],
  outdir: "dist/server",
  bundle: true,
  // What is imported on first use, such as the editor, stays in files of its own.
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // These find files beside themselves, or are optional.
  external: ["better-sqlite3", "sharp", "tinypool", "chokidar", "fsevents"],
  // The bundled CommonJS libraries still call require() for Node's own modules.
  banner: { js: `const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);` },
  logLevel: "warning",
});
