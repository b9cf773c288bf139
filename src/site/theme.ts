import { hash } from "node:crypto";
import { join } from "node:path";
import nunjucks from "nunjucks";
import { replacerOf } from "../content/house-rules/house-rules.ts";
import type { Replace } from "../content/house-rules/replacements.ts";
import { type ContentType, listTypes } from "../content/structure/content-types.ts";
import { readSettings, type Settings } from "../content/structure/settings.ts";
import type { SiteUrl } from "../content/values/site-url.ts";
import type { Db } from "../db/db.ts";
import { sanitise } from "../html/sanitise.ts";
import { packageFile } from "../package-file.ts";
import { siteHeaders } from "./headers.ts";
import { linkTo } from "./link.ts";
import { loadLocales, type Locale } from "./locales.ts";

/** A file whose address changes with its content. */
interface Asset {
  path: string;
  type: string;
  body: string;
}

/** Everything that a page is built from. It is made again whenever a setting or a type changes. */
export interface PageContext {
  db: Db;
  siteUrl: SiteUrl;
  settings: Settings;
  types: ContentType[];
  /** Applies the owner's replacements to a plain text. */
  replace: Replace;
  templates: nunjucks.Environment;
  localeOf: (lang: string) => Locale;
  assets: { css: Asset; svg: Asset };
  headers: Record<string, string>;
}

const STYLESHEETS = ["base.css", "frame.css", "lists.css", "article.css", "prose.css"];

export function loadTheme(db: Db, siteUrl: SiteUrl, settings = readSettings(db)): PageContext {
  // The owner's folder comes first, so it overrides ours file by file.
  const folders = [join(db.dataDir, "theme"), packageFile("views/site")];
  const loader = new nunjucks.FileSystemLoader(folders);
  const templates = new nunjucks.Environment(loader, {
    autoescape: true,
    trimBlocks: true,
    lstripBlocks: true,
  });
  const href = (path: string) => siteUrl.href(path);
  const link = (url: string): string => linkTo(context, url);
  templates.addGlobal("site", {
    ...settings,
    // Where its links lead depends on what is published when a page is built.
    get footer() {
      return settings.footer && sanitise(settings.footer, { link: (url) => ({ href: link(url) }) });
    },
  });
  templates
    .addGlobal("href", href)
    .addGlobal("link", link)
    .addGlobal("url", (path: string) => siteUrl.url(path));

  // Trimming removes the byte order mark that some text editors add, which would spoil the file's first rule.
  const sheets = STYLESHEETS.map((name) => loader.getSource(name).src.trim());
  const css = [...sheets, `:root { --accent: ${settings.accent}; }`, settings.customCss].join("\n");
  const svg = templates.render("icon.svg.njk", { initial: Array.from(settings.name)[0] });
  const assets = { css: asset("css", "text/css", css), svg: asset("svg", "image/svg+xml", svg) };
  const localeOf = loadLocales(folders.map((folder) => join(folder, "messages")));
  const context = {
    db,
    siteUrl,
    settings,
    types: listTypes(db),
    replace: replacerOf(settings),
    templates,
    localeOf,
    assets,
    headers: siteHeaders(settings),
  };
  return context;
}

function asset(extension: string, type: string, body: string): Asset {
  return { path: `/_postern/site.${hash("sha1", body).slice(0, 12)}.${extension}`, type, body };
}
