import * as z from "zod";
import * as field from "../values/fields.ts";

export const STATUSES = ["live", "draft", "scheduled", "withdrawn"] as const;
export type Status = (typeof STATUSES)[number];

export const coverSchema = z.object({
  url: z.string().min(1).max(4000),
  sha256: field.unlessBlank(
    z
      .string()
      .toLowerCase()
      .regex(/^[0-9a-f]{64}$/, "must be 64 hex digits"),
  ),
  alt: field.unlessBlank(z.string()),
});
export type Cover = z.output<typeof coverSchema>;

interface Field {
  label: string;
  schema: z.ZodType;
  /** Its value in a new article. */
  blank?: unknown;
  /** The editor needs no layout of its own for it: it is a line of text, or a check box if it is blank as `false`. */
  plain?: { hint?: string };
  /** Restoring a revision brings it back. */
  restored?: boolean;
}

const name = field.name.nullable();

/**
 * Everything that the owner can set on an article, apart from its words. One entry here adds a field to the type,
 * to `article put`, to the editor's form, to comparisons and merges, and to the Markdown export.
 */
const TABLE = {
  lang: { label: "Language", schema: field.language, restored: true },
  path: { label: "Address", schema: field.sitePath },
  status: { label: "State", schema: z.enum(STATUSES), blank: "live" },
  /** Where a withdrawn article sends its readers. */
  redirectTo: { label: "Redirect", schema: z.string().max(4000).nullable(), blank: null },
  /** The key of its content type. */
  type: { label: "Type", schema: name, blank: null },
  category: { label: "Category", schema: name, blank: null, restored: true },
  tags: { label: "Tags", schema: field.tags, blank: [], restored: true },
  author: { label: "Author", schema: name, blank: null, plain: {}, restored: true },
  keyword: { label: "Keyword", schema: name, blank: null, plain: {} },
  cover: { label: "Cover", schema: coverSchema.strict().nullable(), blank: null, restored: true },
  standalone: {
    label: "Standalone page",
    schema: z.boolean(),
    blank: false,
    plain: { hint: "Stays out of lists and feeds." },
  },
  noindex: {
    label: "Keep out of search engines",
    schema: z.boolean(),
    blank: false,
    plain: { hint: "Readers still get it. It leaves the sitemap." },
  },
  canonical: {
    label: "Canonical address",
    schema: z.preprocess((value) => value || null, field.webAddress.nullable()),
    blank: null,
    plain: { hint: "If it first appeared elsewhere, that address. Search engines then credit that page." },
  },
  datePublished: { label: "Date", schema: field.date },
} satisfies Record<string, Field>;

export type FieldName = keyof typeof TABLE;
export type ArticleFields = { [Name in FieldName]: z.output<(typeof TABLE)[Name]["schema"]> };

export const FIELDS = Object.entries<Field>(TABLE).map(([name, entry]) => ({
  name: name as FieldName,
  ...entry,
}));

/** An object with a value for each of these fields. */
export const byField = <Value>(fields: typeof FIELDS, valueOf: (field: (typeof FIELDS)[number]) => Value) =>
  Object.fromEntries(fields.map((one) => [one.name, valueOf(one)])) as Record<FieldName, Value>;

export const FIELD_SCHEMAS = byField(FIELDS, ({ schema }) => schema) as {
  [Name in FieldName]: (typeof TABLE)[Name]["schema"];
};
export const BLANK_FIELDS = byField(FIELDS, ({ blank }) => blank) as Omit<
  ArticleFields,
  "lang" | "path" | "datePublished"
>;
