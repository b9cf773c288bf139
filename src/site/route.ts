import { resolve } from "../content/resolve.ts";
import { file, type Page, redirect } from "./page.ts";
import { articlePage } from "./pages/article.ts";
import { homePage } from "./pages/list.ts";
import { missingPage } from "./pages/missing.ts";
import type { Scene } from "./theme.ts";
import type { Visit } from "./visit.ts";

export function route(scene: Scene, visit: Visit): Page {
  const { db, address, stylesheet } = scene;
  const { path, finalSlash, search, query } = visit;
  if (path === stylesheet.path)
    return { ...file("text/css", stylesheet.css), immutable: true, keep: !search };
  if (path === "/") return homePage(scene, Number(query.get("page") ?? 1)) ?? missingPage(scene, 404);

  const found = resolve(db, address, path, (target) => target === "/");
  switch (found.kind) {
    case "page":
      if (finalSlash) return redirect(address.url(path) + search);
      return { ...articlePage(scene, found.article.state, found.lang), keep: visit.cacheKey === path };
    case "moved":
      return redirect(withQuery(address.url(found.path) + (found.suffix ?? ""), search));
    case "elsewhere":
      return redirect(withQuery(found.url, search));
    default:
      return missingPage(scene, found.kind === "gone" ? 410 : 404);
  }
}

/** The reader's query follows the redirect, unless the target has one of its own. */
function withQuery(target: string, search: string): string {
  const url = new URL(target);
  url.search ||= search;
  return url.href;
}
