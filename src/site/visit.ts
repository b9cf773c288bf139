import { normalisePath } from "../content/paths.ts";

/** What a reader asked for. */
export interface Visit {
  path: string;
  finalSlash: boolean;
  /** As it was sent, with its `?`, so that a redirect can pass it on. */
  search: string;
  query: URLSearchParams;
  /** The same for every spelling of an address, whatever tracking parameters it carries. */
  cacheKey: string;
}

/** The only parameters that change what a cached address answers. */
const MEANINGFUL = ["page", "p", "page_id"];
const NO_QUERY = new URLSearchParams();

export function parseVisit(url: string): Visit {
  const mark = url.indexOf("?");
  const [raw, search] = mark === -1 ? [url, ""] : [url.slice(0, mark), url.slice(mark)];
  const finalSlash = raw.length > 1 && raw.endsWith("/");
  const path = finalSlash || raw.includes("%") ? normalisePath(raw) : raw;
  const query = search ? new URLSearchParams(search) : NO_QUERY;
  const plain = !finalSlash && (!search || !MEANINGFUL.some((name) => query.has(name)));
  // No path starts with a bracket, so no spelling of a path can pass for one with a query.
  const cacheKey = plain
    ? path
    : JSON.stringify([path, finalSlash, ...MEANINGFUL.map((name) => query.get(name))]);
  return { path, finalSlash, search, query, cacheKey };
}
