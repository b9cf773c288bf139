import { parse as parseToml, TomlDate } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { Refusal } from "../../../refusal.ts";

const keyOf = (name: string) => name.toLowerCase().replace(/[_-]/g, "");

/** Front matter, read by names in any letter case. Of several names, the first that is there counts. */
export class FrontMatter {
  readonly #values: Map<string, unknown>;
  readonly #names: string[];

  constructor(values: object) {
    const present = Object.entries(values).filter(([, value]) => !["", "~", "null", null].includes(value));
    this.#names = present.map(([name]) => name);
    this.#values = new Map(present.map(([name, value]) => [keyOf(name), value]));
  }

  /** If a key is in several of them, the first wins. */
  static merge(all: FrontMatter[]): FrontMatter {
    return new FrontMatter(Object.fromEntries(all.toReversed().flatMap((one) => [...one.#values])));
  }

  tables(name: string): FrontMatter[] {
    return [this.raw(name)]
      .flat()
      .flatMap((value) => (typeof value === "object" && value ? new FrontMatter(value) : []));
  }

  table(name: string): FrontMatter {
    return this.tables(name)[0] ?? new FrontMatter({});
  }

  /** The names in a table, as they are written but in lower case. */
  keys(name: string): string[] {
    const table = this.raw(name);
    if (typeof table !== "object" || !table) return [];
    return (Array.isArray(table) ? this.list(name) : Object.keys(table)).map((key) => key.toLowerCase());
  }

  /** The names that have a value, as they are written, apart from `known`. */
  namesOtherThan(known: string[]): string[] {
    const keys = new Set(known.map(keyOf));
    return this.#names.filter((name) => !keys.has(keyOf(name)));
  }

  raw(...names: string[]): unknown {
    return names.map((name) => this.#values.get(keyOf(name))).find((value) => value !== undefined);
  }

  text(...names: string[]): string | undefined {
    return this.list(...names).join(", ") || undefined;
  }

  list(...names: string[]): string[] {
    const spell = (value: unknown): string | undefined => {
      if (value instanceof TomlDate) return value.toISOString().replace(".000", "");
      if (typeof value === "object" && value)
        return new FrontMatter(value).text("name", "path", "image", "src");
      return ["string", "number", "boolean"].includes(typeof value) ? String(value).trim() : undefined;
    };
    return [this.raw(...names)].flat().flatMap((value) => spell(value) || []);
  }

  /** A word that is neither yes nor no is refused, since a wrong guess could publish a draft. */
  flag(name: string): boolean | undefined {
    const word = this.text(name)?.toLowerCase();
    if (word === undefined) return undefined;
    if (/^(true|yes|y|on|1)$/.test(word)) return true;
    if (/^(false|no|n|off|0)$/.test(word)) return false;
    throw new Refusal("invalid", `${name} is “${word}”. Write true or false.`);
  }
}

/** Returns undefined if the file has no front matter. */
export function splitFrontMatter(source: string): { matter: FrontMatter; body: string } | undefined {
  const text = source.replace(/\r\n?/g, "\n").trimStart();
  const fence = /^(---|\+\+\+)[ \t]*\n/.exec(text);
  if (!fence) return undefined;
  const isToml = fence[1] === "+++";
  const rest = text.slice(fence[0].length);
  const end = (isToml ? /^\+\+\+[ \t]*$/m : /^(---|\.\.\.)[ \t]*$/m).exec(rest);
  if (!end) throw new Refusal("invalid", `the front matter is not closed with ${fence[1]}.`);
  // The blank line keeps the parsers' line numbers true. Every YAML value is read as text, so 1.10 stays 1.10.
  const written = `\n${rest.slice(0, end.index)}`;
  const values = isToml
    ? parseToml(written)
    : (parseYaml(written, { schema: "failsafe", merge: true, logLevel: "error" }) ?? {});
  if (typeof values !== "object" || Array.isArray(values))
    throw new Refusal("invalid", "the front matter must be names with values, such as title: Hello.");
  return { matter: new FrontMatter(values), body: rest.slice(end.index + end[0].length) };
}
