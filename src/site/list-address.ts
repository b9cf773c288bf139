import { ANY_LANGUAGE, listKey } from "../content/derived/update-lists.ts";
import { type List, listInEachLanguage } from "../content/derived/read-lists.ts";
import { findHub, type Hub } from "../content/structure/hubs.ts";
import { slugify } from "../content/values/paths.ts";
import type { PageContext } from "./theme.ts";

/** A generated list, in no language yet. */
export interface Collection {
  kind: "home" | "hub" | "type" | "category" | "tag";
  path: string;
  name: string;
  value?: Hub;
  /** One for each language in which it has articles. */
  lists: List[];
}

export const termPath = (kind: "category" | "tag", name: string): string => `/${kind}/${slugify(name)}`;

export function collectionAt({ db, settings, types }: PageContext, path: string): Collection | undefined {
  const listsOf = (key: string) => listInEachLanguage(db, key);
  if (path === "/") return { kind: "home", path, name: settings.name, lists: listsOf(listKey.home) };

  const value = findHub(db, path);
  if (value) return { kind: "hub", path, name: value.name, value, lists: listsOf(listKey.below(path)) };

  for (const type of types.filter((type) => type.path === path)) {
    const lists = listsOf(listKey.type(type.key));
    if (lists.length > 0) return { kind: "type", path, name: type.name, lists };
  }

  const [, kind, slug = ""] = path.split("/");
  if ((kind !== "category" && kind !== "tag") || path !== termPath(kind, slug)) return undefined;
  const lists = listsOf(listKey[kind](slug));
  return lists[0] && { kind, path, name: lists[0].name ?? slug, lists };
}

/** Lists in the site's own language have no prefix, and hold every article. */
export function pathOfList({ settings }: PageContext, { path, lists }: Collection, lang: string): string {
  const prefixed =
    lang !== settings.language && lang !== ANY_LANGUAGE && lists.some((list) => list.lang === lang);
  return prefixed ? `/${lang}${path === "/" ? "" : path}` : path;
}

/** The list at an address such as `/answers` or `/de/answers`. */
export function listAt(
  context: PageContext,
  path: string,
): { collection: Collection; lang: string } | undefined {
  const plain = collectionAt(context, path);
  if (plain) return { collection: plain, lang: ANY_LANGUAGE };
  const [, lang, rest] = /^\/([a-z]{2,3}(?:-[\w-]+)?)(\/.+)?$/.exec(path) ?? [];
  const collection = lang ? collectionAt(context, rest ?? "/") : undefined;
  return lang && collection?.lists.some((list) => list.lang === lang) ? { collection, lang } : undefined;
}

/** `lang` if the site has articles in it, and otherwise the site's own. */
export function languageOfSite({ db, settings }: PageContext, lang: string | undefined): string {
  return lang && listInEachLanguage(db, listKey.home).some((list) => list.lang === lang)
    ? lang
    : settings.language;
}
