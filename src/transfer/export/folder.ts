import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Refusal } from "../../refusal.ts";
import { checkWritable } from "../writable.ts";

const nearestExisting = (path: string): string =>
  existsSync(path) || path === dirname(path) ? path : nearestExisting(dirname(path));

/** Returns a function that writes into `folder`. It must be empty, or pages taken down since would stay in it. */
export function emptyFolder(folder: string): (name: string, content: string | Buffer) => void {
  checkWritable(nearestExisting(folder));
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new Refusal("in_use", `${folder} is not empty. Export into a new folder.`);
  return (name, content) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    // Two addresses may want the same file, and the second must not replace the first.
    writeFileSync(join(folder, name), content, { flag: "wx" });
  };
}
