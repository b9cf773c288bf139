import { posix } from "node:path";
import type { FileName } from "./files.ts";
import { FrontMatter } from "./front-matter.ts";

/** What the rest of the folder says about each post in it. */
export interface Conventions {
  generator?: "Hugo" | "Jekyll";
  config: FrontMatter;
  timeZone: string;
  /** The suffixes that name a language in a file's name. */
  languages: Set<string>;
  /** The front matter of each folder's `_index.md`. */
  sections: Map<string, FrontMatter>;
  /** The folders that have an `index.md`. */
  bundles: Set<string>;
}

/** The nearest first. */
function foldersOf(name: string): string[] {
  const folder = posix.dirname(name);
  return folder === "." ? [folder] : [folder, ...foldersOf(folder)];
}

/** A glob is read only up to its first `?`, `[` or `{`, so it may take in more files than it did, but never fewer. */
function isWithin(name: string, scope = ""): boolean {
  const glob = scope.replace(/^\.?\/|^\.$|\/$/g, "").replace(/[?[{].*/s, "*") || "*";
  const pattern = glob.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, ".*");
  return new RegExp(`^${pattern}($|/|\\.\\w+$)`, "i").test(name);
}

const collectionOf = (name: string) => /(?:^|\/)_([^/]+)/.exec(name)?.[1];

/** A file's front matter over what it inherits: Jekyll's `defaults` and Hugo's `cascade`. */
export function withInherited(
  name: string,
  matter: FrontMatter,
  { config, sections }: Conventions,
): FrontMatter {
  const type = collectionOf(name) ?? "pages";
  const defaults = config
    .tables("defaults")
    .map((rule) => ({ scope: rule.table("scope"), values: rule.table("values") }))
    .filter(({ scope }) => isWithin(name, scope.text("path")) && (scope.text("type") ?? type) === type)
    .reverse()
    .sort((a, b) => (b.scope.text("path") ?? "").length - (a.scope.text("path") ?? "").length);
  const cascades = [...foldersOf(name).flatMap((folder) => sections.get(folder) ?? []), config]
    .flatMap((owner) => owner.tables("cascade"))
    .filter((rule) => {
      const target = rule.table("target");
      return (
        /page|\*/.test(target.text("kind") ?? "page") &&
        isWithin(name.replace(/^content\//, ""), target.text("path"))
      );
    });
  return FrontMatter.merge([matter, ...cascades, ...defaults.map(({ values }) => values)]);
}

/** Why the old site had no page for a file, whatever its front matter says. */
export function whyNotBuilt({ name, isBundle }: FileName, { generator, config, bundles }: Conventions) {
  if (generator === "Hugo") {
    const folders = foldersOf(name).slice(isBundle ? 1 : 0);
    const isPart = folders.some((folder) => bundles.has(folder) && ![".", "content"].includes(folder));
    return isPart ? "it is a part of another page's bundle" : undefined;
  }
  if (generator !== "Jekyll" || config.list("include").some((scope) => isWithin(name, scope)))
    return undefined;
  const collection = collectionOf(name) ?? "posts";
  const isOutput = collection === "posts" || config.table("collections").table(collection).flag("output");
  const isExcluded = config.list("exclude").some((scope) => isWithin(name, scope));
  return isOutput && !isExcluded ? undefined : "Jekyll left it out";
}
