import { type Article, type ArticleState, LOCAL, newState, pagesOf, pathIn } from "../../content/article.ts";
import { localTime } from "../../content/dates.ts";
import { checkEdit, saveEdit } from "../../content/edit.ts";
import { canonicalLanguage } from "../../content/fields.ts";
import { categoryNames } from "../../content/lists.ts";
import { checkTarget } from "../../content/redirects.ts";
import { findRefusedText } from "../../content/refused-texts.ts";
import { wasEverLive } from "../../content/revisions.ts";
import { headline } from "../../content/text.ts";
import { listTypes } from "../../content/types.ts";
import { nestsTooDeep } from "../../html/nesting.ts";
import { sanitise } from "../../html/sanitise.ts";
import { Refusal } from "../../refusal.ts";
import { SENDER as AUTOPSEO } from "../../senders/autopseo/command.ts";
import { articlePage } from "../../site/pages/article.ts";
import { picture } from "../../site/picture.ts";
import { BLANK_COPY, isWords, shownRows, typedState } from "../article-form.ts";
import type { Screen, Visit } from "../screen.ts";
import { visitedArticle, visitedRevision } from "../stored.ts";
import { overtaken } from "./conflict.ts";

/** What the form was opened on, which may no longer be the latest revision, and which language it holds. */
function opened(visit: Visit) {
  const { req, id, form, query, site } = visit;
  const article = id === "new" ? undefined : visitedArticle(visit);
  // A form that does not say what it was opened on must not pass for one on the latest revision.
  const version = req.method === "POST" ? form.text("version") : (article?.version ?? "");
  const blank = { path: "", lang: site.scene.settings.language, copy: BLANK_COPY, translations: {} };
  const base = article
    ? visitedRevision(visit, version)
    : newState({ ...blank, status: "draft", standalone: query.has("standalone") });
  const asked = query.line("lang");
  const lang = asked ? canonicalLanguage(asked) : base.lang;
  if (!lang) throw new Refusal("invalid", `“${asked}” is not a language code, such as de or pt-BR.`);
  return { article, version, base, lang, translation: article && lang !== base.lang ? lang : undefined };
}

/** Past this, a section opens as source. */
const LONGEST_RICH_TEXT = 200_000;
const forRichText = (html: string) =>
  html.length > LONGEST_RICH_TEXT || nestsTooDeep(html) ? "" : sanitise(html);

export const editArticle: Screen = {
  path: "/articles/:id",
  wordsIn: (form) => [...form].flatMap(([name, value]) => (isWords(name) && value.trim() ? value : [])),
  show(visit) {
    const { db, form, site } = visit;
    const { article, version, base, lang, translation } = opened(visit);
    const copy = translation ? (base.translations[translation] ?? BLANK_COPY) : base.copy;
    const rows = shownRows(form, copy);
    if (rows.sections.length === 0 && copy === BLANK_COPY)
      rows.sections.push({ from: "", item: { heading: "", bodyHtml: "" } });
    const [day, time] = article ? localTime(base.datePublished, site.scene.settings.timeZone) : [];
    return {
      template: "article",
      title: article ? headline(base.copy) : base.standalone ? "New page" : "New article",
      article,
      version,
      state: { ...base, day, time },
      copy,
      rows,
      forRichText,
      lang,
      dir: site.scene.voice(lang).dir,
      translation,
      languages: [...new Set([...pagesOf(base).map((page) => page.lang), lang])],
      livePath: article?.state.status === "live" && copy !== BLANK_COPY && pathIn(lang, article.state),
      coverPicture: picture(site.scene, form.has("cover") ? { url: form.line("cover") } : base.cover),
      hasConflict: article && findRefusedText(db, article.id) !== undefined,
      concernsAutopseo: [LOCAL, AUTOPSEO].includes(article?.standing.source ?? LOCAL),
      types: listTypes(db).map(({ key, name }) => [key, name]),
      categories: categoryNames(db),
    };
  },
  async submit(visit) {
    const { db, form, address, user } = visit;
    const { article, version, base, translation } = opened(visit);
    const state = withPublicationDate(visit, article, base, typedState(visit, base, translation));
    if (state.status === "withdrawn" && state.redirectTo !== base.redirectTo)
      checkTarget(address, state.path, state.redirectTo);
    if (state.status === "scheduled" && !form.line("day"))
      throw new Refusal("invalid", "Date: a scheduled article needs one.");
    const kind = form.line("maintenance");
    const standing = form.has("maintenance") && {
      keptBack: form.has("keptBack"),
      maintenance: kind ? { kind, reason: form.line("reason") } : null,
    };
    try {
      const saved = await db.write(() =>
        saveEdit(db, { ...state, ...standing, id: article?.id, version }, user),
      );
      const lang = translation && translation in saved.state.translations ? `&lang=${translation}` : "";
      return `/articles/${saved.id}?done=${saved.version === version ? "unchanged" : "saved"}${lang}`;
    } catch (error) {
      if (error instanceof Refusal && error.code === "stale") return overtaken(visit, version, state);
      throw error;
    }
  },
};

/** An article is dated when it first goes live, unless its date was chosen. Only our own stamps are in UTC. */
function withPublicationDate(
  { db }: Visit,
  article: Article | undefined,
  base: ArticleState,
  state: ArticleState,
): ArticleState {
  if (
    !article ||
    state.status !== "live" ||
    state.datePublished !== base.datePublished ||
    wasEverLive(db, article.id)
  )
    return state;
  const now = new Date().toISOString();
  return base.datePublished.endsWith("Z") || base.datePublished > now
    ? { ...state, datePublished: now }
    : state;
}

/** What is in the form, in the real theme, without saving it. */
export const previewArticle: Screen = {
  path: "/articles/:id/preview",
  submit(visit) {
    const { site, res } = visit;
    const { base, translation } = opened(visit);
    const state = checkEdit(typedState(visit, base, translation));
    return void res
      .set(site.scene.headers)
      .send(articlePage(site.scene, { state }, translation ?? state.lang).body);
  },
};

/** For switching a section from source to rich text: typed HTML passes the one sanitiser too. */
export const sanitiseSection: Screen = {
  path: "/sanitise",
  submit: ({ res, form }) => void res.json({ html: forRichText(form.text("html")) }),
};
