// An old address may have a query, as `/index.php?p=12` has. It is stored with its parameters in order.
import type { Db } from "../../db/db.ts";
import { prepared } from "../../db/prepared.ts";
import { normalisePath } from "../values/paths.ts";
import { findAddress } from "./addresses.ts";

export const MOST_PARAMETERS = 20;

const parametersOf = (query: URLSearchParams) =>
  [...new Set(Array.from(query, (pair) => new URLSearchParams([pair]).toString()))].sort();

/** The normalised path of an address, and its query as it is stored: with its `?`, or empty. */
export function splitAddress(address: string): { path: string; search: string } {
  const [path = "", ...rest] = address.split("?");
  const query = parametersOf(new URLSearchParams(rest.join("?"))).join("&");
  return { path: normalisePath(path), search: query && `?${query}` };
}

const selectBetween = prepared((db, { first, last }: { first: string; last: string }) =>
  db.selectFrom("addresses").select("path").where("path", ">", first).where("path", "<", last),
);

// A stored query is ASCII with no tilde, so nothing in it sorts after one.
const anyStartsWith = (db: Db, start: string) =>
  db.get(selectBetween({ first: start, last: `${start}~` })) !== undefined;

export const hasQueryAddresses = (db: Db, path: string): boolean => anyStartsWith(db, `${path}?`);

function* addressesAmong(db: Db, start: string, parameters: string[]): Generator<string> {
  if (!anyStartsWith(db, start)) return;
  for (const [index, parameter] of parameters.entries()) {
    if (findAddress(db, start + parameter)) yield start + parameter;
    yield* addressesAmong(db, `${start}${parameter}&`, parameters.slice(index + 1));
  }
}

/** The stored address that has the most of a query's parameters and no others. So `utm_source` changes nothing. */
export function findQueryAddress(db: Db, path: string, search: string): string | undefined {
  if (!search.startsWith("?")) return undefined;
  const query = new URLSearchParams([...new URLSearchParams(search.split("#")[0])].slice(0, MOST_PARAMETERS));
  // WordPress numbers posts and pages together, and an import stores both under `p`.
  if (path === "/" && query.has("page_id")) query.append("p", query.get("page_id")!);
  const found = [...addressesAmong(db, `${path}?`, parametersOf(query))];
  return found.sort((a, b) => b.split("&").length - a.split("&").length || b.length - a.length)[0];
}
