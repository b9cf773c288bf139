import { findAddress } from "../content/addresses/addresses.ts";
import { resolve } from "../content/addresses/resolve.ts";
import { imageFormerlyAt } from "../media/former-addresses.ts";
import { largestSize } from "../media/images.ts";
import { feed } from "./crawlers/feed.ts";
import { markdownPage } from "./crawlers/markdown.ts";
import { sitemap, sitemapIndex } from "./crawlers/sitemap.ts";
import { keyFile, llms, robots } from "./crawlers/text-files.ts";
import { languageOfSite, listAt, pathOfList } from "./list-address.ts";
import { file, type Page, redirect } from "./page.ts";
import { articlePage } from "./pages/article.ts";
import { listPage } from "./pages/list.ts";
import { missingPage } from "./pages/missing.ts";
import { searchPage } from "./pages/search.ts";
import type { Scene } from "./theme.ts";
import type { Visit } from "./page-request.ts";

const FIXED: [RegExp, (scene: Scene, parts: string[], visit: Visit) => Page | undefined][] = [
  [
    /^\/_postern\/site\.\w+\.(css|svg)$/,
    (scene, [kind], { path }) => asset(scene, kind === "css" ? "css" : "svg", path),
  ],
  [/^\/search$/, (scene, _, { query }) => searchPage(scene, query)],
  [/^(?:\/([^/]+))?\/feed\.xml$/, (scene, [lang]) => feed(scene, lang)],
  [/^\/sitemap\.xml$/, sitemapIndex],
  [
    /^\/sitemap-(pages|lists)-([1-9]\d{0,8})\.xml$/,
    (scene, [kind, part]) => sitemap(scene, kind === "pages" ? kind : "lists", Number(part)),
  ],
  [/^\/robots\.txt$/, robots],
  [/^\/llms\.txt$/, llms],
  [/^\/([0-9a-f]{32})\.txt$/, (scene, [key = ""]) => keyFile(scene, key)],
];

export function route(scene: Scene, visit: Visit): Page {
  const { db, address } = scene;
  const { path, search } = visit;
  const missing = (status: 404 | 410) =>
    missingPage(scene, status, languageOfSite(scene, path.split("/")[1]));
  const only = (page: Page | undefined): Page => {
    if (!page) return missing(404);
    return visit.finalSlash ? redirect(address.url(path) + search) : page;
  };

  for (const [pattern, build] of FIXED) {
    const match = pattern.exec(path);
    if (match) return only(build(scene, match.slice(1), visit));
  }

  // An article wins over a generated list, and either over a redirect.
  const extension = path.endsWith(".md") ? ".md" : "";
  const former = visit.formerAddress && findAddress(db, visit.formerAddress)?.path;
  const found = resolve(
    db,
    address,
    former ?? path.slice(0, path.length - extension.length),
    (target) => listAt(scene, target) !== undefined,
  );
  if (found.kind === "page") {
    return only(
      extension
        ? markdownPage(scene, found.article.state, found.lang)
        : articlePage(scene, found.article, found.lang),
    );
  }
  const list = !former && listAt(scene, path);
  if (list) return routeList(scene, list, visit) ?? missing(404);
  if (found.kind === "moved") {
    const target = found.path + (found.isArticle ? extension : "");
    return redirect(withQuery(address.url(target) + (found.suffix ?? ""), former ? "" : search));
  }
  if (found.kind === "elsewhere") return redirect(withQuery(found.url, search));
  const image = imageFormerlyAt(db, path);
  if (image) return redirect(address.url(largestSize(image).path));
  return missing(found.kind === "gone" ? 410 : 404);
}

/** A page that a CDN still holds may ask for an older asset. It gets the current one, but not for ever. */
function asset({ assets }: Scene, kind: "css" | "svg", path: string): Page {
  const current = assets[kind].path === path;
  return {
    ...file(assets[kind].type, assets[kind].body),
    immutable: current,
    keep: current ? "page" : undefined,
  };
}

function routeList(
  scene: Scene,
  { collection, lang }: NonNullable<ReturnType<typeof listAt>>,
  visit: Visit,
): Page | undefined {
  const number = visit.query.get("page");
  const canonical = pathOfList(scene, collection, lang);
  if (visit.finalSlash || number === "1" || canonical !== visit.path) {
    const kept = new URLSearchParams(visit.query);
    kept.delete("page", "1");
    return redirect(withQuery(scene.address.url(canonical), kept.toString()));
  }
  const page = /^[1-9]\d*$/.test(number ?? "1")
    ? listPage(scene, collection, lang, Number(number ?? 1))
    : undefined;
  return page && { ...page, keep: "list" };
}

/** The reader's query follows the redirect, unless the target has one of its own. */
function withQuery(target: string, search: string): string {
  const url = new URL(target);
  url.search ||= search;
  return url.href;
}
