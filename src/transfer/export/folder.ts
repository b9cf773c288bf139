import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { encodePath } from "../../content/values/paths.ts";
import { resolve } from "../../content/addresses/resolve.ts";
import type { SiteUrl } from "../../content/values/site-url.ts";
import type { Db } from "../../db/db.ts";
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
    writeFileSync(join(folder, name), content);
  };
}

/** Every former address, in the `_redirects` form that Netlify reads. */
export function redirectsFile(db: Db, siteUrl: SiteUrl, isList: (path: string) => boolean): string {
  const livePaths = db.selectFrom("pages").select("path").where("live", "=", 1);
  const former = db.selectFrom("addresses").select("path").where("path", "not in", livePaths);
  const lines = db.all(former).flatMap(({ path }) => {
    const found = isList(path) ? undefined : resolve(db, siteUrl, path, isList);
    const from = path.startsWith("/?")
      ? `${siteUrl.href("/")} ${path.slice(2)}`
      : siteUrl.basePath + encodePath(path);
    // Netlify prefers an existing file to a rule with no "!". For `/?p=1`, that file is the home page.
    const moved = path.startsWith("/?") ? "301!" : "301";
    if (found?.kind === "moved") return `${from} ${siteUrl.href(found.path)}${found.suffix ?? ""} ${moved}\n`;
    if (found?.kind === "elsewhere") return `${from} ${found.url} ${moved}\n`;
    return found?.kind === "gone" ? `${from} ${siteUrl.href("/404.html")} 410\n` : [];
  });
  return lines.join("");
}
