import { indexNowKey } from "../content/index-now.ts";
import { resolve } from "../content/resolve.ts";
import { listAt, pathOfList } from "./list-address.ts";
import { file, type Page, redirect } from "./page.ts";
import { articlePage } from "./pages/article.ts";
import { listPage } from "./pages/list.ts";
import { missingPage } from "./pages/missing.ts";
import type { Scene } from "./theme.ts";
import type { Visit } from "./visit.ts";

export function route(scene: Scene, visit: Visit): Page {
  const { db, address, stylesheet } = scene;
  const { path, search } = visit;
  const onlyAt = (page: Page): Page =>
    visit.finalSlash
      ? redirect(address.url(path) + search)
      : { ...page, keep: page.keep && visit.cacheKey === path };

  if (path === stylesheet.path) return onlyAt({ ...file("text/css", stylesheet.css), immutable: true });
  if (path.endsWith(".txt") && path === `/${indexNowKey(db)}.txt`)
    return onlyAt(file("text/plain", indexNowKey(db)));

  // An article wins over a generated list, and either over a redirect.
  const found = resolve(db, address, path, (target) => listAt(scene, target) !== undefined);
  if (found.kind === "page") return onlyAt(articlePage(scene, found.article.state, found.lang));
  const list = routeList(scene, visit);
  if (list) return list;
  if (found.kind === "moved")
    return redirect(withQuery(address.url(found.path) + (found.suffix ?? ""), search));
  if (found.kind === "elsewhere") return redirect(withQuery(found.url, search));
  return missingPage(scene, found.kind === "gone" ? 410 : 404);
}

function routeList(scene: Scene, { path, finalSlash, query }: Visit): Page | undefined {
  const found = listAt(scene, path);
  if (!found) return undefined;
  const number = query.get("page");
  const canonical = pathOfList(scene, found.collection, found.lang);
  if (finalSlash || number === "1" || canonical !== path) {
    const kept = new URLSearchParams(query);
    kept.delete("page", "1");
    return redirect(withQuery(scene.address.url(canonical), kept.toString()));
  }
  const page =
    /^[1-9]\d*$/.test(number ?? "1") && listPage(scene, found.collection, found.lang, Number(number ?? 1));
  return page ? { ...page, keep: !query.has("p") } : missingPage(scene, 404);
}

/** The reader's query follows the redirect, unless the target has one of its own. */
function withQuery(target: string, search: string): string {
  const url = new URL(target);
  url.search ||= search;
  return url.href;
}
