import type { FrontMatter } from "./front-matter.ts";

/** What the rest of the folder says about each post in it. */
export interface Conventions {
  generator?: "Hugo" | "Jekyll";
  config: FrontMatter;
  timeZone: string;
  /** The suffixes that name a language in a file's name. */
  languages: Set<string>;
  /** The folders, such as `en` and `de`, that hold each other's translations although no configuration says so. */
  languageFolders: Set<string>;
  /** The folders that addresses are counted from, each with a final slash, and its language if it has one. */
  contentFolders: Map<string, string | undefined>;
  /** The front matter of the `_index.md` of each folder, in each language. */
  sections: Map<string, Map<string | undefined, FrontMatter>>;
  /** The folders that have an `index.md`. */
  bundles: Set<string>;
}

/** The fields of a post that a permalink pattern can use. */
export interface PermalinkFields {
  title: string;
  categories: string[];
  date?: string;
  notes: string[];
}

const WILDCARDS: Record<string, string> = { "*": ".*", "?": ".", "{": "(?:", ",": "|", "}": ")" };

/** Whether a file is the one that a glob names, or lies below it. */
export function isWithin(name: string, scope = ""): boolean {
  const glob = scope.replace(/(?<=^|[{,])\.?\/|^\.$|\/$/g, "").replace(/\*+/g, "*") || "*";
  const translate = (part: string) => WILDCARDS[part] ?? `\\${part}`;
  const pattern = glob.replace(/\{[^{}]*\}|\[[\w-]+\]|\W/g, (part) => {
    if (part.length > 1) return part.startsWith("[") ? part : part.replace(/\W/g, translate);
    return "*?".includes(part) ? translate(part) : `\\${part}`;
  });
  return new RegExp(`^${pattern}($|/|(\\.[\\w-]+)+$)`, "i").test(name);
}
