import { stat } from "node:fs/promises";
import * as z from "zod";
import { identifier, listOf, text } from "../../../content/values/fields.ts";
import { messageOf, Refusal, validate } from "../../../refusal.ts";
import { wholeTextOf } from "../text-file.ts";

const LARGEST_FILE = 500_000_000;

/** Depending on what wrote the file, false is `false`, `0`, `"0"` or `"false"`. */
const flag = z
  .unknown()
  .optional()
  .transform((value) => Boolean(value) && !/^\s*(0|false)\s*$/i.test(String(value)));
const lower = text.transform((word) => word.trim().toLowerCase());
const time = z.union([z.number().transform((ms) => new Date(ms).toJSON() ?? ""), text]);
const rows = <Shape extends z.ZodRawShape>(shape: Shape) => listOf(z.object(shape), 2_000_000);
const search = { meta_title: text, meta_description: text, feature_image_alt: text };

/** Only these fields are taken. The file also holds password hashes and keys. */
const tablesSchema = z.object({
  posts: z.array(
    z.object({
      ...search,
      id: identifier,
      uuid: text,
      title: text,
      slug: text.transform((slug) => slug.trim()),
      html: z.string().nullish(),
      plaintext: text,
      mobiledoc: z.unknown().optional(),
      lexical: z.unknown().optional(),
      custom_excerpt: text,
      canonical_url: text,
      feature_image: text,
      status: lower,
      visibility: lower,
      type: lower,
      page: flag,
      featured: flag,
      author_id: identifier.nullish(),
      published_at: time,
      updated_at: time,
    }),
  ),
  posts_meta: rows({ ...search, post_id: identifier, email_only: flag }),
  tags: rows({ id: identifier, name: text, slug: text }),
  users: rows({ id: identifier, name: text, slug: text }),
  posts_tags: rows({ post_id: identifier, tag_id: identifier, sort_order: z.number().catch(0) }),
  posts_authors: rows({ post_id: identifier, author_id: identifier, sort_order: z.number().catch(0) }),
  settings: rows({ key: text, value: z.union([z.string(), z.boolean().transform(String)]).catch("") }),
});

export const readTables = async (file: string) => validate(tablesSchema, await tablesIn(file));

async function tablesIn(file: string): Promise<unknown> {
  if ((await stat(file)).size > LARGEST_FILE) throw new Refusal("invalid", `${file} is over 500 MB.`);
  const json = await wholeTextOf(file);
  try {
    const parsed = JSON.parse(json);
    return (parsed.db?.[0] ?? parsed).data ?? {};
  } catch (error) {
    // The parser's own message may quote the file, and with it a key.
    const position =
      /position (\d+)/.exec(messageOf(error))?.[1] ??
      (/end of JSON/.test(messageOf(error)) ? json.length : undefined);
    const place = position
      ? ` at line ${json.slice(0, Number(position)).split("\n").length}, character ${position}`
      : "";
    throw new Refusal("invalid", `The JSON in ${file} is malformed or cut off${place}.`);
  }
}
