import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { Refusal, validate } from "../../refusal.ts";
import {
  type Article,
  type ArticleState,
  coverSchema,
  findArticle,
  isEditedHere,
  LOCAL,
  maintenanceSchema,
  newState,
  STATUSES,
  withoutUndefined,
} from "../articles/article.ts";
import * as field from "../values/fields.ts";
import { readSettings } from "../structure/settings.ts";
import { storeArticle } from "./store.ts";
import { copySchema, hashText, isSameText, translationsSchema } from "../articles/text.ts";
import { type ContentType, findType, saveType, typeSchema } from "../structure/content-types.ts";

/** Room to add to the largest delivery, and still within a page of the export. */
const LARGEST_ARTICLE = 16 * 1024 * 1024;

const editSchema = z
  .object({
    id: field.identifier,
    version: z.string(),
    path: field.sitePath,
    lang: field.language,
    status: z.enum(STATUSES),
    redirectTo: z.string().max(4000).nullable(),
    type: z.union([field.name, typeSchema]).nullable(),
    category: field.name.nullable(),
    tags: field.tags,
    keyword: field.name.nullable(),
    author: field.name.nullable(),
    cover: coverSchema.nullable(),
    standalone: z.boolean(),
    datePublished: field.date,
    copy: copySchema,
    translations: translationsSchema,
    keptBack: z.boolean(),
    maintenance: maintenanceSchema.nullable(),
  })
  .partial();

/** An article in the flat form that `saveEdit` takes back. */
export function asJson({ id, version, state, ownership }: Article) {
  const { copy, translations, ...details } = state;
  const { source, keptBack, maintenance } = ownership;
  const editedHere = isEditedHere(ownership);
  return { id, version, source, editedHere, keptBack, maintenance, ...details, copy, translations };
}

/** A whole state as it would be saved, for showing one that is not. */
export function validateState(state: ArticleState): ArticleState {
  return { ...state, ...withoutUndefined(validate(editSchema.omit({ type: true }), state)) };
}

/** Saves the owner's change. With an `id` it needs the current `version`, and omitted fields keep their values. */
export function saveEdit(db: Db, input: unknown, writer: string): Article {
  const { id, version, type, keptBack, maintenance, ...fields } = withoutUndefined(
    validate(editSchema, input),
  );
  const before = id === undefined ? undefined : articleAtVersion(db, id, version);
  const changes = type === undefined ? fields : { ...fields, type: type && keyOfType(db, type) };

  const state = before ? { ...before.state, ...changes } : created(db, changes);
  if (state.status !== "withdrawn") state.redirectTo = null;
  if (Object.hasOwn(changes.translations ?? {}, state.lang)) {
    throw new Refusal("invalid", `translations.${state.lang}: the article itself is in this language`);
  }
  if (Buffer.byteLength(JSON.stringify(state)) > LARGEST_ARTICLE)
    throw new Refusal("invalid", "The article is over 16 MB.");
  const textHash = hashText(state);
  // The sender's structured data describes the sender's text.
  if (before && textHash !== before.textHash)
    Object.assign(state, { dateModified: new Date().toISOString(), jsonLd: null });

  const ownership = withoutUndefined({
    keptBack,
    maintenance,
    unseenEdit: !before || isEdit(before.state, state) ? (before?.revision ?? 0) + 1 : undefined,
    hiddenByOwner: before && isSameStatus(before.state, state) ? undefined : state.status !== "live",
  });
  return storeArticle(db, before, { state, ownership, writer, textHash });
}

/** A cover or a status is no edit: neither stands in a delivery's way as a changed text would. */
const isEdit = (before: ArticleState, after: ArticleState): boolean =>
  before.path !== after.path || before.category !== after.category || !isSameText(before, after);

/** Giving a scheduled article another time is the owner's decision on when it is public. */
const isSameStatus = (before: ArticleState, after: ArticleState): boolean =>
  before.status === after.status &&
  (after.status !== "scheduled" || minuteOf(before.datePublished) === minuteOf(after.datePublished));

// The editor's form shows no seconds.
const minuteOf = (date: string) => Math.floor(Date.parse(date) / 60_000);

/** A type that is given whole becomes one of the site's own. */
function keyOfType(db: Db, type: string | ContentType): string {
  if (typeof type === "string") {
    if (findType(db, type)) return type;
    throw new Refusal("invalid", `type: there is no type "${type}". To add one, give {key, name, path}.`);
  }
  saveType(db, type, LOCAL);
  return type.key;
}

function articleAtVersion(db: Db, id: string, version: string | undefined): Article {
  const article = findArticle(db, id);
  if (!article) throw new Refusal("not_found", `id: there is no article ${id}`);
  if (version === article.version) return article;
  const cause = version ? "the article has changed since this version" : "is missing";
  throw new Refusal("stale", `version: ${cause}. Get the article again, and make the change there.`);
}

function created(db: Db, { path, copy, ...rest }: Partial<ArticleState>): ArticleState {
  if (path && copy)
    return newState({ lang: readSettings(db).language, translations: {}, path, copy, ...rest });
  const missing = Object.entries({ path, copy }).filter(([, value]) => !value);
  throw new Refusal(
    "invalid",
    missing.map(([name]) => `${name}: is missing`),
  );
}
