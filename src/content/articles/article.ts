import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { prepared } from "../../db/prepared.ts";
import * as field from "../values/fields.ts";
import { copiesOf, type Text } from "./text.ts";

export const STATUSES = ["live", "draft", "scheduled", "withdrawn"] as const;
export type Status = (typeof STATUSES)[number];

/** The source of an article that no sender manages. */
export const LOCAL = "local";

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

/** Everything about an article but its text and its status. */
export interface Details {
  path: string;
  /** The key of its content type. */
  type: string | null;
  category: string | null;
  tags: string[];
  keyword: string | null;
  author: string | null;
  cover: Cover | null;
  /** A page such as About, which stays out of lists and feeds. */
  standalone: boolean;
  datePublished: string;
  /** The sender's own structured data, shown in place of ours. */
  jsonLd: object | null;
  /** Fields that the sender sent and Postern does not know. */
  extra: Record<string, unknown>;
}

/** What a revision records. */
export interface ArticleState extends Text, Details {
  status: Status;
  /** Where a withdrawn article sends its readers. */
  redirectTo: string | null;
  dateModified: string;
}

export const maintenanceSchema = z.object({ kind: z.enum(["refresh", "optimize"]), reason: field.text });

/** How an article stands with its sender. A change here makes no revision. */
export interface Ownership {
  source: string;
  /** The revision of the latest local edit that the sender has not seen. */
  unseenEdit: number | null;
  /** The owner took it off the site, and only the owner can bring it back. */
  hiddenByOwner: boolean;
  keptBack: boolean;
  maintenance: z.output<typeof maintenanceSchema> | null;
}

/** A first revision that the sender has not seen is the text that it adopted, and no fix to its own. */
export const isEditedHere = ({ source, unseenEdit }: Pick<Ownership, "source" | "unseenEdit">): boolean =>
  source !== LOCAL && (unseenEdit ?? 0) > 1;

export interface Article {
  id: string;
  revision: number;
  version: string;
  textHash: string;
  state: ArticleState;
  ownership: Ownership;
}

export function newState(given: Text & Partial<ArticleState> & { path: string }): ArticleState {
  const datePublished = given.datePublished ?? new Date().toISOString();
  return {
    status: "live",
    redirectTo: null,
    type: null,
    category: null,
    tags: [],
    keyword: null,
    author: null,
    cover: null,
    standalone: false,
    jsonLd: null,
    extra: {},
    datePublished,
    dateModified: datePublished,
    ...withoutUndefined(given),
  };
}

export const withoutUndefined = <T extends object>(fields: T): T =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;

let lastIdTime = 0;

/** Ordered by time, so that new rows land together, and random, so that a restore never reuses one. */
export function newArticleId(): string {
  lastIdTime = Math.max(Date.now(), lastIdTime + 1);
  return lastIdTime.toString(36).padStart(9, "0") + randomUUID().slice(0, 6);
}

export const pathIn = (lang: string, article: { lang: string; path: string }): string =>
  lang === article.lang ? article.path : `/${lang}${article.path}`;

/** The address of each language, whether or not the article is live. */
export const pagesOf = (state: Text & { path: string }): { lang: string; path: string }[] =>
  copiesOf(state).map(([lang]) => ({ lang, path: pathIn(lang, state) }));

export const livePages = (state: ArticleState | undefined) =>
  state?.status === "live" ? pagesOf(state) : [];

const selectArticle = prepared((db, { id }: { id: string }) =>
  db
    .selectFrom("articles")
    .innerJoin("revisions", (join) => join.onRef("articleId", "=", "id").onRef("number", "=", "revision"))
    .selectAll()
    .where("id", "=", id),
);

export function findArticle(db: Db, id: string): Article | undefined {
  db.changes.dependOn(`article:${id}`);
  const row = db.get(selectArticle({ id }));
  if (!row) return undefined;
  const { revision, version, textHash, source, unseenEdit } = row;
  const ownership = {
    source,
    unseenEdit,
    hiddenByOwner: Boolean(row.hiddenByOwner),
    keptBack: Boolean(row.keptBack),
    maintenance: JSON.parse(row.maintenance ?? "null"),
  };
  return { id, revision, version, textHash, state: JSON.parse(row.state), ownership };
}
