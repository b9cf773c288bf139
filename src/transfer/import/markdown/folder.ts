import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname, join, posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { isTimeZone } from "../../../content/dates.ts";
import { isWebAddress } from "../../../content/paths.ts";
import { SiteAddress } from "../../../content/site-address.ts";
import { messageOf, Refusal, validate } from "../../../refusal.ts";
import { readOwnMarkdown } from "../../own-markdown.ts";
import { fileWithin } from "../old-addresses.ts";
import type { Entry, Source, Surroundings } from "../source.ts";
import { wholeTextOf } from "../text-file.ts";
import { convertBody, type PathOf } from "./body.ts";
import { type Conventions, withInherited } from "./conventions.ts";
import { languagesIn, listFiles, type Listed, readName } from "./files.ts";
import { FrontMatter, splitFrontMatter } from "./front-matter.ts";
import { describePost } from "./post.ts";

export const SITE_FILE = "postern.json";

const CONFIGS = [
  "_config.yml",
  "_config.yaml",
  "_config.toml",
  ...["hugo", "config", "config/_default/hugo", "config/_default/config"].flatMap((stem) =>
    ["toml", "yaml", "yml", "json"].map((extension) => `${stem}.${extension}`),
  ),
];
const siteFile = z.looseObject({
  settings: z.looseObject({}),
  redirects: z.record(z.string(), z.string().nullable()),
});

const isSectionIndex = (name: string) => /^_index\./i.test(basename(name));

export async function openMarkdown(path: string, surroundings: Surroundings): Promise<Source> {
  const isFolder = (await stat(path)).isDirectory();
  const root = isFolder ? path : dirname(path);
  const has = (name: string) => isFolder && existsSync(join(root, name));
  const read = async <T>(name: string, parse: (text: string) => T): Promise<T> => {
    const text = await wholeTextOf(join(root, name));
    try {
      return parse(text);
    } catch (error) {
      throw new Refusal("invalid", `${join(root, name)}: ${messageOf(error)}`);
    }
  };

  const configName = CONFIGS.find(has);
  const config = new FrontMatter(
    configName ? ((await read(configName, configName.endsWith("toml") ? parseToml : parseYaml)) ?? {}) : {},
  );
  const own = has(SITE_FILE)
    ? await read(SITE_FILE, (text) => validate(siteFile, JSON.parse(text)))
    : undefined;
  const isJekyll = configName?.startsWith("_") || has("_posts");
  const top = !isJekyll && has("content") ? "content" : "";
  const files: Listed[] = isFolder ? await listFiles(root, top) : [{ name: basename(path) }];
  const names = files.filter(({ whySkipped }) => !whySkipped).map(({ name }) => name);
  if (names.length === 0 && !own) throw new Refusal("invalid", `There are no Markdown files in ${path}.`);
  const timeZone = config.list("timezone").find(isTimeZone);
  const conventions: Conventions = {
    generator: isJekyll ? "Jekyll" : configName || top ? "Hugo" : undefined,
    config,
    timeZone: timeZone ?? surroundings.timeZone,
    languages: new Set([...languagesIn(names), ...Object.keys(config.raw("languages") ?? {})]),
    sections: new Map(),
    bundles: new Set(),
  };
  for (const name of names) {
    if (readName(name, conventions).isBundle) conventions.bundles.add(posix.dirname(name));
    const index = isSectionIndex(name) && (await read(name, splitFrontMatter));
    if (index && index.matter.raw("cascade")) conventions.sections.set(posix.dirname(name), index.matter);
  }

  // Every file is read before any is imported, so that one bad file stops them all.
  const posts = new Map<string, ReturnType<typeof describePost>>();
  for (const name of names.filter((name) => !isSectionIndex(name))) {
    await read(name, (text) => {
      const matter = splitFrontMatter(text)?.matter;
      if (matter)
        posts.set(
          name,
          structuredClone(describePost(name, withInherited(name, matter, conventions), conventions)),
        );
    });
  }
  const sizes = new Map<string | undefined, number>();
  for (const { group } of posts.values()) sizes.set(group?.key, (sizes.get(group?.key) ?? 0) + 1);
  const pathOf = pathsByName(posts);

  async function* entries(): AsyncGenerator<Entry> {
    for (const { name, whySkipped } of files) {
      const post = posts.get(name);
      if (!post) {
        yield { skipped: name, reason: whySkipped ?? "a file with no front matter, or a section's index" };
        continue;
      }
      const { matter, body } = await read(name, (text) => splitFrontMatter(text)!);
      const places = (address: string) =>
        address.startsWith("/") ? [address, `static${address}`] : [posix.join(posix.dirname(name), address)];
      yield {
        post: {
          ...post,
          group: post.group && { ...post.group, size: sizes.get(post.group.key) ?? 1 },
          html: matter.raw("postern") ? readOwnMarkdown(body) : convertBody(body, pathOf, post.notes),
          fileOf: (address) =>
            places(address)
              .map((place) => fileWithin(root, place))
              .find(Boolean),
        },
      };
    }
    for (const [redirect, to] of Object.entries(own?.redirects ?? {})) yield { redirect, to };
  }

  // Jekyll's `baseurl` is a path below its `url`, and Hugo's is the whole address.
  const base = config.text("baseURL") ?? "";
  const url = [base, (config.text("url") ?? "").replace(/\/$/, "") + base].find(isWebAddress);
  const settings = own?.settings ?? {
    name: config.text("title"),
    description: config.text("description"),
    language: config.text("lang", "defaultContentLanguage", "languageCode"),
    timeZone,
  };
  return {
    format: "Markdown",
    total: files.length,
    oldSite: surroundings.oldSite ?? (url ? new SiteAddress(url) : undefined),
    settings,
    structure: own,
    entries,
  };
}

/** A link may name a file by any end of its path, and the longest end that fits counts. */
function pathsByName(posts: Map<string, { path: string }>): PathOf {
  const endsOf = (name: string) =>
    name
      .replace(/(\/index)?\.(md|markdown)$|\/$/i, "")
      .split("/")
      .slice(-20)
      .map((_, index, parts) => parts.slice(index).join("/"));
  const paths = new Map([...posts].flatMap(([name, { path }]) => endsOf(name).map((end) => [end, path])));
  return (link) => {
    const [name = ""] = link.split("#");
    const path = endsOf(name)
      .map((end) => paths.get(end))
      .find(Boolean);
    return path?.concat(link.slice(name.length));
  };
}
