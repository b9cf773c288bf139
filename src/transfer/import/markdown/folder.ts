import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { isTimeZone } from "../../../content/dates.ts";
import { isWebAddress } from "../../../content/paths.ts";
import { SiteAddress } from "../../../content/site-address.ts";
import { messageOf, Refusal, validate } from "../../../refusal.ts";
import { fileWithin } from "../old-addresses.ts";
import type { Entry, Source, Surroundings } from "../source.ts";
import { wholeTextOf } from "../text-file.ts";
import { convertBody } from "./body.ts";
import { FrontMatter, splitFrontMatter } from "./front-matter.ts";
import { describePost } from "./post.ts";

export const SITE_FILE = "postern.json";

const CONFIGS = ["_config.yml", "_config.yaml", "hugo.toml", "hugo.yaml", "config.toml", "config.yaml"];
const NOT_CONTENT = /^(\.|node_modules$|_site$|vendor$|_includes$|_layouts$)/;
const siteFile = z.looseObject({
  settings: z.looseObject({}),
  redirects: z.record(z.string(), z.string().nullable()),
});

export const isMarkdownFile = (name: string): boolean => /\.(md|markdown|mdown|mkd)$/i.test(name);

export async function openMarkdown(path: string, surroundings: Surroundings): Promise<Source> {
  const isFolder = (await stat(path)).isDirectory();
  const root = isFolder ? path : dirname(path);
  const names = isFolder
    ? await markdownFiles(root, existsSync(join(root, "content")) ? "content" : "")
    : [basename(path)];
  const read = async <T>(name: string, parse: (text: string) => T): Promise<T> => {
    const text = await wholeTextOf(join(root, name));
    try {
      return parse(text);
    } catch (error) {
      throw new Refusal("invalid", `${join(root, name)}: ${messageOf(error)}`);
    }
  };

  const configName = CONFIGS.find((name) => isFolder && existsSync(join(root, name)));
  const config = new FrontMatter(
    configName ? ((await read(configName, configName.endsWith("toml") ? parseToml : parseYaml)) ?? {}) : {},
  );
  const own =
    isFolder && existsSync(join(root, SITE_FILE))
      ? await read(SITE_FILE, (text) => validate(siteFile, JSON.parse(text)))
      : undefined;
  if (names.length === 0 && !own) throw new Refusal("invalid", `There are no Markdown files in ${path}.`);
  const timeZone = config.list("timezone").find(isTimeZone);
  const conventions = {
    timeZone: timeZone ?? surroundings.timeZone,
    permalink: config.text("permalink"),
    permalinks: new FrontMatter(config.raw("permalinks") ?? {}),
  };

  // Every file is read before any is imported, so that one bad file stops them all.
  const posts = new Map<string, ReturnType<typeof describePost>>();
  for (const name of names.filter((name) => !/^_index\./i.test(basename(name)))) {
    await read(name, (text) => {
      const matter = splitFrontMatter(text)?.matter;
      if (matter) posts.set(name, structuredClone(describePost(name, matter, conventions)));
    });
  }
  const sizes = new Map<string | undefined, number>();
  for (const { group } of posts.values()) sizes.set(group?.key, (sizes.get(group?.key) ?? 0) + 1);
  const stemOf = (name: string) =>
    basename(name.replace(/\/index\.\w+$/, "")).replace(/\.(md|markdown)$/i, "");
  const paths = new Map(Array.from(posts, ([name, post]) => [stemOf(name), post.path]));
  const site = {
    pathOf: (name: string) => paths.get(stemOf(name.replace(/#.*/, "")))?.concat(name.replace(/^[^#]*/, "")),
  };

  async function* entries(): AsyncGenerator<Entry> {
    for (const name of names) {
      const post = posts.get(name);
      if (!post) {
        yield { skipped: name, reason: "a file with no front matter, or a section's index" };
        continue;
      }
      const { matter, body } = await read(name, (text) => splitFrontMatter(text)!);
      const places = (address: string) =>
        address.startsWith("/") ? [address, `static${address}`] : [posix.join(posix.dirname(name), address)];
      yield {
        post: {
          ...post,
          group: post.group && { ...post.group, size: sizes.get(post.group.key) ?? 1 },
          html: convertBody(body, site, post.notes, matter.raw("postern") !== undefined),
          fileOf: (address) =>
            places(address)
              .map((place) => fileWithin(root, place))
              .find(Boolean),
        },
      };
    }
    for (const [redirect, to] of Object.entries(own?.redirects ?? {})) yield { redirect, to };
  }

  const url = config.list("baseURL", "url").find(isWebAddress);
  const settings = own?.settings ?? {
    name: config.text("title"),
    description: config.text("description"),
    language: config.text("lang", "defaultContentLanguage", "languageCode"),
    timeZone,
  };
  return {
    format: "Markdown",
    total: names.length,
    oldSite: surroundings.oldSite ?? (url ? new SiteAddress(url) : undefined),
    settings,
    structure: own,
    entries,
  };
}

/** Links are not followed, so nothing outside the folder is read. */
async function markdownFiles(root: string, folder: string): Promise<string[]> {
  const names: string[] = [];
  for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
    const name = posix.join(folder, entry.name);
    if (NOT_CONTENT.test(entry.name)) continue;
    if (entry.isDirectory()) for (const inner of await markdownFiles(root, name)) names.push(inner);
    else if (entry.isFile() && isMarkdownFile(name)) names.push(name);
  }
  return names.sort();
}
