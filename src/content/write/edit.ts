import * as z from "zod";
import type { Writer } from "../../db/audit-log.ts";
import type { Db } from "../../db/db.ts";
import { Refusal, validate } from "../../refusal.ts";
import { listPathMeant, pathMeant } from "../addresses/base-path.ts";
import { checkTarget } from "../addresses/redirects.ts";
import {
  type Article,
  type ArticleState,
  findArticle,
  LOCAL,
  maintenanceSchema,
  newState,
  withoutUndefined,
} from "../articles/article.ts";
import { FIELD_SCHEMAS } from "../articles/article-fields.ts";
import { copySchema, hashText, isSameText, translationsSchema } from "../articles/text.ts";
import { isUnapprovedVersion } from "../review/decisions.ts";
import type { Arrival } from "../review/judge.ts";
import { type ContentType, findType, saveType, typeSchema } from "../structure/content-types.ts";
import { readSettings } from "../structure/settings.ts";
import * as field from "../values/fields.ts";
import type { SiteUrl } from "../values/site-url.ts";
import { pathInAddress, refuseUnknownLanguages, withWholeSources } from "./as-meant.ts";
import { publicationOnSaving } from "./publication.ts";
import { storeArticle } from "./store.ts";

const stateSchema = z.object({ ...FIELD_SCHEMAS, copy: copySchema, translations: translationsSchema });

/** `asJson` shows these too, so they may come back, but they cannot be changed. */
const READ_ONLY = ["source", "editedHere", "review", "dateModified", "jsonLd", "extra"];

const editSchema = stateSchema
  .extend({
    id: field.identifier,
    version: z.string(),
    type: z.union([field.name, typeSchema]).nullable(),
    keptBack: z.boolean(),
    maintenance: maintenanceSchema.strict().nullable(),
  })
  .partial();

/** An article in the flat form that `saveEdit` takes back. */
export function asJson({ id, version, state, ownership, review }: Article) {
  const { copy, translations, ...details } = state;
  const { source, editedHere, keptBack, maintenance } = ownership;
  return {
    id,
    version,
    source,
    editedHere,
    review: review?.stage ?? null,
    keptBack,
    maintenance,
    ...details,
    copy,
    translations,
  };
}

/** A whole state as it would be saved, for a preview, a comparison or an import. */
export const validateState = (state: ArticleState): ArticleState => ({
  ...state,
  ...validate(stateSchema, state),
});

/** Saves the owner's change. With an `id` it needs the current `version`, and omitted fields keep their values. */
export function saveEdit(
  db: Db,
  siteUrl: SiteUrl,
  input: unknown,
  writer: Writer,
  sendersWords?: Arrival["sendersWords"],
  newId?: string,
): Article {
  const { id, version, type, keptBack, maintenance, ...fields } = withoutUndefined(
    validate(editSchema, withPathOfAddress(siteUrl, input)),
  );
  const before = id === undefined ? undefined : articleAtVersion(db, id, version);
  refuseUnknownFields(input as object);
  if (fields.path && fields.path !== before?.state.path) fields.path = pathMeant(db, siteUrl, fields.path);
  const changes = type === undefined ? fields : { ...fields, type: type && keyOfType(db, siteUrl, type) };

  const state = before ? { ...before.state, ...changes } : created(db, changes);
  if (!sendersWords) {
    refuseUnknownLanguages(db, id, [state.lang, ...Object.keys(state.translations)]);
    Object.assign(state, withWholeSources(state, before?.state));
  }
  Object.assign(state, publicationOnSaving(db, before, state, changes.datePublished));
  if (state.status === "withdrawn" && state.redirectTo !== before?.state.redirectTo)
    checkTarget(siteUrl, state.path, state.redirectTo);
  if (Object.hasOwn(changes.translations ?? {}, state.lang)) {
    throw new Refusal("invalid", `translations.${state.lang}: the article itself is in this language`);
  }

  const textHash = hashText(state);
  // The sender's structured data describes the sender's text, so it goes when the text changes.
  if (before && textHash !== before.textHash)
    Object.assign(state, { dateModified: new Date().toISOString(), jsonLd: null });

  const isEdited = before && isEdit(before.state, state);
  const ownership = withoutUndefined({
    keptBack,
    maintenance,
    editedHere: isEdited || undefined,
    unseenEdit: !before || isEdited ? (before?.revision ?? 0) + 1 : undefined,
    hiddenByOwner: before && isSameStatus(before.state, state) ? undefined : state.status !== "live",
  });
  return storeArticle(db, before, { state, ownership, writer, textHash, sendersWords, newId });
}

/** A text that comes from a version which never passed review is still the sender's, whoever saves it. */
export const wordsFrom = (db: Db, articleId: string, version: string) =>
  isUnapprovedVersion(db, articleId, version) ? "restored" : undefined;

function withPathOfAddress(siteUrl: SiteUrl, input: unknown): unknown {
  const { path } = Object(input);
  const meant = typeof path === "string" && pathInAddress(siteUrl, path);
  return meant ? { ...(input as object), path: meant } : input;
}

/** A misspelt field would otherwise be ignored, and the save would seem to have worked. */
function refuseUnknownFields(input: object): void {
  const unknown = Object.keys(input).filter(
    (name) => !Object.hasOwn(editSchema.shape, name) && !READ_ONLY.includes(name),
  );
  if (unknown.length > 0)
    throw new Refusal(
      "invalid",
      unknown.slice(0, 40).map((name) => `${name}: is not a field of an article`),
    );
}

/** Only these changes make a later delivery a conflict. A new cover or status does not. */
const isEdit = (before: ArticleState, after: ArticleState): boolean =>
  before.path !== after.path || before.category !== after.category || !isSameText(before, after);

/** A new redirect, or another time for a scheduled article, is the owner's decision as much as a new status is. */
const isSameStatus = (before: ArticleState, after: ArticleState): boolean =>
  before.status === after.status &&
  before.redirectTo === after.redirectTo &&
  (after.status !== "scheduled" || minuteOf(before.datePublished) === minuteOf(after.datePublished));

// The editor's form shows no seconds.
const minuteOf = (date: string) => Math.floor(Date.parse(date) / 60_000);

/** A type that is given whole becomes one of the site's own. */
function keyOfType(db: Db, siteUrl: SiteUrl, type: string | ContentType): string {
  if (typeof type === "string") {
    if (findType(db, type)) return type;
    throw new Refusal("invalid", `type: there is no type "${type}". To add one, give {key, name, path}.`);
  }
  saveType(db, { ...type, path: listPathMeant(db, siteUrl, type.path) }, LOCAL);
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
