import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "yaml";
import * as z from "zod";
import { validate } from "../../../refusal.ts";
import { parseFile } from "../text-file.ts";

/** What a collection's filter can ask of a post. */
export type FilterFields = Record<
  "tag" | "author" | "primary_tag" | "primary_author" | "featured" | "slug",
  string[]
>;

export interface Routes {
  /** A post belongs to the first collection whose filter matches it. */
  collections: { path: string; permalink: string; takes: (post: FilterFields) => boolean }[];
  /** Custom routes, by the page or post that they show, such as `page.about`. */
  moved: Map<string, string>;
  tag: string;
  /** For the report, on each post whose address is a guess. */
  caveat?: string;
}

const table = <T extends z.ZodType>(value: T) => z.record(z.string(), value).nullish();
const routesSchema = z.object({
  routes: table(z.object({ data: z.string() }).nullable().catch(null)),
  collections: table(z.object({ permalink: z.string(), filter: z.string().nullish() })),
  taxonomies: table(z.string()),
});

const DEFAULT_TAG = "/tag/{slug}/";
const CONDITION =
  /^(tag|author|primary_tag|primary_author|featured|slug)s?(?:\.slug)?:(-?)(\[[^\]]*\]|[^[\]()<>~]+)$/;

export const yamlBeside = (file: string, name: string): string | undefined =>
  ["yaml", "yml"].map((extension) => join(dirname(file), `${name}.${extension}`)).find(existsSync);

/** The export has no addresses. They come from a `routes.yaml` beside it, or else are taken to follow `assumed`. */
export async function routesBeside(file: string, assumed = "/{slug}/"): Promise<Routes> {
  const found = yamlBeside(file, "routes");
  if (found) return parseFile(found, readRoutes);
  return {
    collections: [{ path: "/", permalink: assumed, takes: () => true }],
    moved: new Map(),
    tag: DEFAULT_TAG,
    caveat: `its address was assumed to follow ${assumed}. If it did not, run postern import with Ghost's routes.yaml beside the export`,
  };
}

function readRoutes(text: string): Routes {
  const { routes, collections, taxonomies } = validate(routesSchema, parse(text));
  return {
    collections: Object.entries(collections ?? {}).map(([path, { permalink, filter }]) => ({
      path,
      permalink,
      takes: filter ? readFilter(filter) : () => true,
    })),
    moved: new Map(
      Object.entries(routes ?? {}).flatMap(([path, route]) => (route ? [[route.data, path]] : [])),
    ),
    tag: taxonomies?.tag ?? DEFAULT_TAG,
  };
}

/** A comma is "or", a plus is "and", and a minus is "not". */
function readFilter(filter: string): (post: FilterFields) => boolean {
  const readCondition = (condition: string) => {
    const [, name, not, values] = CONDITION.exec(condition) ?? [];
    if (!values)
      throw new Error(
        `the filter “${filter}” is not understood. Rewrite it with tag, author, featured or slug, and no round brackets.`,
      );
    const wanted = values.split(/[[,\]]/);
    return (post: FilterFields) =>
      post[name as keyof FilterFields].some((value) => wanted.includes(value)) === !not;
  };
  const alternatives = filter
    .replace(/[\s'"]/g, "")
    .split(/,(?![^[]*\])/)
    .map((all) => all.split("+").map(readCondition));
  return (post) => alternatives.some((conditions) => conditions.every((holds) => holds(post)));
}
