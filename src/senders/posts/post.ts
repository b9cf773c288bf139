import { z } from "zod";
import * as field from "../../content/values/fields.ts";
import { normalisePath } from "../../content/values/paths.ts";
import { parseWrittenDate } from "../../content/values/parse-date.ts";
import { messageOf } from "../../refusal.ts";

/** An article as the simpler platforms state it: one language, one flat body, and a slug in place of a path. */
export interface Post {
  id: string;
  title: string;
  /** If it is missing, it is made from the title of the first delivery. */
  slug?: string;
  html?: string;
  /** Used where there is no HTML. */
  markdown?: string;
  seoTitle?: string;
  description?: string;
  excerpt?: string;
  lang?: string;
  coverUrl?: string;
  coverAlt?: string;
  tags?: string[];
  keyword?: string;
  faq?: { q: string; a: string }[];
  jsonLd?: object;
  status?: "live" | "draft" | "withdrawn";
  /** A date in the future schedules it. */
  date?: string;
  /** When the platform made this change, which orders its deliveries. */
  changedAt?: string;
  /** The id of the post that this one translates. */
  translationOf?: string;
}

export const plainSlug = (slug: string): string => normalisePath(slug.trim()).replace(/^\//, "");

/** Pieces for a platform's schema. In each optional one, null and the empty string mean "left out". */
export const id = field.identifier;
/** For a platform with no id. Slugs that lead to one address name one article. */
export const slugAsId = id.transform(plainSlug).refine(Boolean, "is empty");
export const title = z.string().trim().min(1, "is empty");
export const text = field.unlessBlank(z.string());
export const url = field.unlessBlank(z.string().max(4000));
export const language = field.unlessBlank(field.language);
export const tags = field.tags;
export const requiredDate = z.string().transform((written, context) => {
  try {
    return parseWrittenDate(written, "UTC");
  } catch (error) {
    context.addIssue({ code: "custom", message: messageOf(error) });
    return z.NEVER;
  }
});
export const date = field.unlessBlank(requiredDate);
