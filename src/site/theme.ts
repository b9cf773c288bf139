import { hash } from "node:crypto";
import { join } from "node:path";
import nunjucks from "nunjucks";
import { readSettings, type Settings } from "../content/settings.ts";
import type { SiteAddress } from "../content/site-address.ts";
import type { Db } from "../db/db.ts";
import { packageFile } from "../package-file.ts";
import { siteHeaders } from "./headers.ts";
import { type Voice, voices } from "./messages.ts";

/** Everything that a page is built from. It is made again whenever a setting changes. */
export interface Scene {
  db: Db;
  address: SiteAddress;
  settings: Settings;
  templates: nunjucks.Environment;
  voice: (lang: string) => Voice;
  stylesheet: { path: string; css: string };
  headers: Record<string, string>;
}

export function loadTheme(db: Db, address: SiteAddress): Scene {
  const settings = readSettings(db);
  // The owner's folder comes first, so it overrides ours file by file.
  const folders = [join(db.dataDir, "theme"), packageFile("views/site")];
  const loader = new nunjucks.FileSystemLoader(folders);
  const templates = new nunjucks.Environment(loader, {
    autoescape: true,
    trimBlocks: true,
    lstripBlocks: true,
  });
  templates.addGlobal("site", settings).addGlobal("href", (path: string) => address.href(path));

  const css = ["base.css", "lists.css", "article.css", "prose.css"]
    .map((name) => loader.getSource(name).src)
    .join("\n");
  const stylesheet = { path: `/_postern/site.${hash("sha1", css).slice(0, 12)}.css`, css };
  const voice = voices(folders.map((folder) => join(folder, "messages")));
  return { db, address, settings, templates, voice, stylesheet, headers: siteHeaders() };
}
