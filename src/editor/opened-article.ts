import { findArticle, newArticleId, newState } from "../content/articles/article.ts";
import { listRevisions } from "../content/articles/revisions.ts";
import type { Copy } from "../content/articles/text.ts";
import { typedLanguage } from "../content/values/languages.ts";
import { refuseUnknownLanguages } from "../content/write/as-meant.ts";
import { findDeletion } from "../content/write/delete.ts";
import { Refusal } from "../refusal.ts";
import { requestedArticle, requestedRevision } from "./requested-article.ts";
import type { ScreenRequest } from "./screen.ts";

export const BLANK_COPY: Copy = {
  title: "",
  metaDescription: "",
  h1: "",
  directAnswer: "",
  keyTakeaways: [],
  sections: [],
  faq: [],
  sources: [],
};

export type OpenedArticle = ReturnType<typeof openedArticle>;

/** What the form was opened on, which may no longer be the latest revision, and which language it holds. */
export function openedArticle(request: ScreenRequest) {
  const { query, site } = request;
  const { id, article, version } = request.id === "new" ? newArticle(request) : storedArticle(request);
  const blank = { path: "", lang: site.context.settings.language, copy: BLANK_COPY, translations: {} };
  const base = article
    ? requestedRevision({ ...request, id }, version)
    : newState({ ...blank, status: "draft", standalone: query.has("standalone") });
  const lang = askedLanguage(request) ?? base.lang;
  return { id, article, version, base, lang, translation: article && lang !== base.lang ? lang : undefined };
}

function storedArticle(request: ScreenRequest) {
  const { req, form, query } = request;
  const article = requestedArticle(request);
  // A form that does not say what it was opened on must not pass for one on the latest revision.
  const version = req.method === "POST" ? form.text("version") : (query.get("saved") ?? article.version);
  return { id: article.id, article, version };
}

/** An empty form is given its article's id, so that sending it again changes that article and makes no second one. */
function newArticle({ db, form }: ScreenRequest) {
  const given = form.text("newId");
  const id = /^[a-z\d]{15}$/.test(given) && !findDeletion(db, given) ? given : newArticleId();
  return { id, article: findArticle(db, id), version: listRevisions(db, id).at(-1)?.version ?? "" };
}

function askedLanguage({ db, id, query }: ScreenRequest): string | undefined {
  const asked = query.line("lang");
  if (!asked) return undefined;
  const lang = typedLanguage(asked);
  if (!lang)
    throw new Refusal(
      "invalid",
      `lang: “${asked}” is not known. Give a name or a code, such as German or pt-BR.`,
    );
  refuseUnknownLanguages(db, id, [lang]);
  return lang;
}
