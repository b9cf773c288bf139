import { posix } from "node:path";
import { isWebAddress } from "../../../content/values/paths.ts";
import { Refusal } from "../../../refusal.ts";
import { fillPermalink, dateParts } from "../permalink.ts";
import { type Conventions, type PermalinkFields, isWithin } from "./conventions.ts";
import type { FileName } from "./files.ts";
import type { FrontMatter } from "./front-matter.ts";

/** Hugo's permalinks also accept Go's date layout, where `:2006` means the year. */
const GO_LAYOUT: Record<string, string> = {
  "2006": "year",
  "06": "short_year",
  "01": "month",
  "1": "i_month",
  "02": "day",
  "2": "i_day",
};

const defaultLanguage = (config: FrontMatter) => config.text("defaultContentLanguage")?.toLowerCase() ?? "en";

const urlize = (words: string) =>
  words
    .replace(/[^\p{L}\p{M}\p{N}\s/._+~@-]/gu, "")
    .trim()
    .replace(/(?<![\s-])[\s-]+/g, (gap) => gap.replace(/\s/g, "") || "-");

/** For `a/b/`, returns `a/b/`, `a/` and the empty string. */
const foldersOf = (folder: string): string[] =>
  folder ? [folder, ...foldersOf(folder.replace(/[^/]*\/$/, ""))] : [""];

export function contentFolders(config: FrontMatter): Conventions["contentFolders"] {
  const folderOf = (name: string) => {
    const folder = posix.join(name, "/").replace(/^\.\//, "");
    if (/^(\.\.)?\//.test(folder))
      throw new Refusal("invalid", `The contentDir ${name} is outside the site's folder. Move it inside.`);
    return folder;
  };
  const shared = folderOf(config.text("contentDir") ?? "content");
  const folders: Conventions["contentFolders"] = new Map();
  const languages = config
    .keys("languages")
    .map((lang) => ({ lang, own: config.table("languages").table(lang).text("contentDir") }));
  if (languages.length === 0 || languages.some(({ own }) => !own)) folders.set(shared, undefined);
  for (const { lang, own } of languages)
    if (own && !folders.has(folderOf(own))) folders.set(folderOf(own), lang);
  return folders;
}

/** The `_index.md` of each folder above a file, the nearest first. */
const sectionsOf = ({ folder, lang }: FileName, { sections, config }: Conventions) =>
  foldersOf(folder).flatMap((one) => {
    const indexes = sections.get(one);
    return indexes?.get(lang) ?? indexes?.get(undefined) ?? indexes?.get(defaultLanguage(config)) ?? [];
  });

/** What a file inherits from `cascade`, the strongest first. */
export function inheritedBy(file: FileName, conventions: Conventions): FrontMatter[] {
  const lang = file.lang ?? defaultLanguage(conventions.config);
  const facts = Object.entries({ kind: "page", environment: "production", lang, path: file.inContent });
  return [...sectionsOf(file, conventions), conventions.config]
    .flatMap((owner) => owner.tables("cascade"))
    .filter((rule) => facts.every(([name, value]) => isWithin(value, rule.table("target").text(name))));
}

/** Why the old site had no page for a file, whatever its front matter says. */
export function whyNotBuilt(file: FileName, conventions: Conventions): string | undefined {
  const { config, bundles } = conventions;
  const lang = file.lang ?? defaultLanguage(config);
  const parents = foldersOf(file.folder).slice(file.isBundle ? 1 : 0, -1);
  if (parents.some((folder) => bundles.has(folder))) return "it is a part of another page's bundle";
  const isListed = config.list("disableLanguages").some((one) => one.toLowerCase() === lang);
  if (config.table("languages").table(lang).flag("disabled") || isListed) return "its language was disabled";
  const matches = (pattern: string) => new RegExp(pattern.replace("(?i)", ""), "i").test(`/${file.name}`);
  if (config.list("ignoreFiles").some(matches)) return "it is among the ignoreFiles";
  return sectionsOf(file, conventions).some((section) => section.flag("draft"))
    ? "its section is a draft"
    : undefined;
}

/** The address that Hugo gave a file, and then others that led to it. */
export function addressesOf(
  file: FileName,
  matter: FrontMatter,
  conventions: Conventions,
  post: PermalinkFields,
): string[] {
  const { config } = conventions;
  const lang = file.lang ?? defaultLanguage(config);
  const prefix =
    config.flag("defaultContentLanguageInSubdir") || lang !== defaultLanguage(config) ? `/${lang}` : "";
  const folders = file.folder.split("/").slice(0, file.isBundle ? -2 : -1);
  // Below the top, only a folder with an `_index.md` is a section.
  const isSection = (depth: number) =>
    depth === 0 || conventions.sections.has(`${folders.slice(0, depth + 1).join("/")}/`);
  const sections = folders.slice(0, folders.findLastIndex((_, depth) => isSection(depth)) + 1);
  const [section = ""] = sections;
  const slug = matter.text("slug") ?? file.slug;
  const values: Record<string, string> = {
    ...dateParts(post.date),
    section,
    sections: sections.join("/"),
    title: post.title,
    slug: matter.text("slug") ?? post.title,
    filename: file.slug,
    contentbasename: file.slug,
    slugorfilename: slug,
    slugorcontentbasename: slug,
  };
  const tidy = (words: string) =>
    config.flag("disablePathToLower") ? urlize(words) : urlize(words).toLowerCase();
  const valueOf = (place: string) => {
    const value = values[GO_LAYOUT[place] ?? place] ?? sliceOf(sections, place);
    return typeof value === "string" ? tidy(value) : undefined;
  };
  const fill = (pattern: string) => fillPermalink(pattern, valueOf, post.notes);

  const [pattern] = [config.table("languages").table(lang), config].flatMap((owner) => {
    const permalinks = owner.table("permalinks");
    return permalinks.table("page").text(section || "/") ?? permalinks.text(section || "/") ?? [];
  });
  const isUgly = config.table("uglyURLs").flag(section) ?? config.flag("uglyURLs");
  const usual = () =>
    (pattern ? fill(pattern) : tidy([...folders, slug].join("/"))).replace(/\/?$/, isUgly ? ".html" : "");
  // Zola calls it `path`.
  const url =
    matter.text("url") ??
    matter.text("path")?.replace(/^\/?/, "/") ??
    (conventions.generator ? undefined : matter.text("permalink"));
  const given = url && (isWebAddress(url) ? new URL(url).pathname : url.split("\\:").map(fill).join(":"));
  const address = given?.startsWith("/") ? given : posix.join("/", prefix, given ?? usual());

  // Hugo's releases differ on whether an alias gets its language's prefix.
  const aliases = [...matter.list("aliases"), ...matter.list("redirectFrom")].flatMap((alias) =>
    alias.startsWith("/") ? [prefix + alias, alias] : posix.join(posix.dirname(address), alias),
  );
  return [address, ...aliases];
}

/** `:sections[last]`, `:sections[1:]` and the like. */
function sliceOf(sections: string[], place: string): string | undefined {
  const [, from, colon, to] = /^sections\[(last|\d*)(:?)(last|\d*)\]$/.exec(place) ?? [];
  if (from === undefined) return undefined;
  const index = (written: string) => (written === "last" ? sections.length - 1 : Number(written));
  return sections.slice(index(from), colon ? (to ? index(to) : undefined) : index(from) + 1).join("/");
}
