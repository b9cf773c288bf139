import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { parseFile } from "../text-file.ts";
import { FrontMatter } from "./front-matter.ts";

/** Hugo can keep each of these tables in a file of its own. */
const TABLES = ["languages", "permalinks", "frontmatter", "cascade"];

/** Reads the site's configuration and tells Hugo from Jekyll. A plain folder of files has no generator. */
export async function readConfig(root: string) {
  const read = async (...stems: string[]): Promise<object | undefined> => {
    const file = stems
      .flatMap((stem) =>
        ["yml", "yaml", "toml", "json"].map((extension) => join(root, `${stem}.${extension}`)),
      )
      .find(existsSync);
    // Jekyll lets a later key replace an earlier one.
    const parse = (text: string) =>
      file?.endsWith("toml") ? parseToml(text) : parseYaml(text, { merge: true, uniqueKeys: false });
    return file ? ((await parseFile(file, parse)) ?? {}) : undefined;
  };
  const jekyll = await read("_config");
  if (jekyll || existsSync(join(root, "_posts")))
    return { generator: "Jekyll" as const, config: new FrontMatter(jekyll ?? {}) };

  const parts: (object | undefined)[] = [];
  for (const folder of ["config/production", "config/_default"]) {
    for (const name of TABLES) {
      const table = await read(`${folder}/${name}`);
      if (table) parts.push(name in table ? table : { [name]: table });
    }
    parts.push(await read(`${folder}/hugo`, `${folder}/config`));
  }
  parts.push(await read("hugo", "config"));
  const found = parts.flatMap((part) => (part ? new FrontMatter(part) : []));
  const languages = found.map((part) => part.raw("languages")).find(Boolean) ?? {};
  const defaults = join(root, "config/_default");
  for (const name of existsSync(defaults) ? readdirSync(defaults) : []) {
    const [, stem, code] = /^(languages\.([\w-]+))\.(?:toml|ya?ml|json)$/.exec(name) ?? [];
    if (code) Object.assign(languages, { [code]: await read(`config/_default/${stem}`) });
  }
  const isHugo = found.length > 0 || existsSync(join(root, "content"));
  return {
    generator: isHugo ? ("Hugo" as const) : undefined,
    config: FrontMatter.merge([new FrontMatter({ languages }), ...found]),
  };
}
