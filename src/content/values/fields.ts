import * as z from "zod";
import { exceededLimit } from "../../html/limits.ts";
import { isWebAddress, normalisePath, pathProblem } from "./paths.ts";

/** Senders write `null` for a field that they leave out. */
export const optional = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => value ?? undefined, schema.optional());

/** Optional, and an empty string counts as left out too. */
export const unlessBlank = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (value === "" ? undefined : (value ?? undefined)), schema.optional());

export const requiredListOf = <Schema extends z.ZodType>(item: Schema, most: number) =>
  z.preprocess(
    // Cut first, so that an endless list is refused without a look at each item.
    (value) => (Array.isArray(value) ? value.slice(0, most + 1) : value),
    z.array(item).max(most),
  );

export const listOf = <Schema extends z.ZodType>(item: Schema, most: number) =>
  z.preprocess((value) => value ?? [], requiredListOf(item, most));

export const text = z.preprocess((value) => value ?? "", z.string());
export const name = z.string().trim().min(1, "is empty").max(300);
export const identifier = z.union([z.string().min(1).max(300), z.number().transform(String)], {
  error: "must be a number, or a string of 1 to 300 characters",
});
export const tags = listOf(z.string().trim().max(300), 100).transform((names) =>
  [...new Set(names)].filter(Boolean),
);
export const webAddress = z.string().max(4000).refine(isWebAddress, "must be an http(s) address");

export const requiredHtml = z.string().superRefine((source, context) => {
  const exceeded = exceededLimit([source]);
  if (exceeded) context.addIssue({ code: "custom", message: exceeded.message, continue: false });
});

/** The limit on elements holds for all of a copy's sections together. */
export function checkBodies(sections: { bodyHtml: string }[], context: z.RefinementCtx): void {
  const exceeded = exceededLimit(sections.map(({ bodyHtml }) => bodyHtml));
  if (exceeded)
    context.addIssue({ code: "custom", message: exceeded.message, path: [exceeded.part, "bodyHtml"] });
}

export const sitePath = z
  .string()
  .transform(normalisePath)
  .superRefine((path, context) => {
    const message = pathProblem(path);
    if (message) context.addIssue({ code: "custom", message });
  });

/** `en_gb` becomes `en-GB`. Nothing comes back for what is no language tag. */
export function canonicalLanguage(tag: string): string | undefined {
  if (/^[a-z]{2}$/.test(tag)) return tag;
  if (!/^[a-z]{2,3}([_-][a-z0-9]{2,8}){0,3}$/i.test(tag)) return undefined;
  try {
    return Intl.getCanonicalLocales(tag.replaceAll("_", "-"))[0];
  } catch {
    return undefined;
  }
}

export const language = z
  .string()
  .transform((tag) => canonicalLanguage(tag.trim()) ?? "")
  .refine(Boolean, "must be a language code, such as en or pt-BR");

const dateTime = z.iso.datetime({ offset: true });

/** A day, or a moment with its offset. It is kept as written, so that the day never moves. */
export const date = z.union([z.iso.date(), dateTime], {
  error: "must be a date such as 2026-03-01, or a time such as 2026-03-01T08:30:00Z",
});

/** Milliseconds since 1970. A time with no offset is in UTC. */
export const instant = z.iso
  .datetime({ offset: true, local: true, error: "must be a time such as 2026-03-01T08:30:00Z" })
  .transform((time) => Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(time) ? time : `${time}Z`));
