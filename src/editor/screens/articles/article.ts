import {
  livePages,
  LOCAL,
  newState,
  pagesOf,
  publishedState,
  shownState,
} from "../../../content/articles/article.ts";
import { FIELDS } from "../../../content/articles/article-fields.ts";
import { headline } from "../../../content/articles/text.ts";
import { byUser } from "../../../content/articles/writer.ts";
import { findRefusedText } from "../../../content/deliveries/conflicts.ts";
import { categoryNames } from "../../../content/derived/read-lists.ts";
import { partsOf } from "../../../content/merge/merge.ts";
import { decisionsOn } from "../../../content/review/decisions.ts";
import { canBeShared, shareLinksOf } from "../../../content/review/share-links.ts";
import { placeOf } from "../../../content/review/waiting-in-order.ts";
import { localTime } from "../../../content/values/dates.ts";
import { canonicalLanguage } from "../../../content/values/fields.ts";
import { saveEdit, validateState } from "../../../content/write/edit.ts";
import { exceedsLimits } from "../../../html/limits.ts";
import { sanitise } from "../../../html/sanitise.ts";
import { Refusal } from "../../../refusal.ts";
import { SENDER as AUTOPSEO } from "../../../senders/autopseo/command.ts";
import { articlePage } from "../../../site/pages/article.ts";
import { picture } from "../../../site/picture.ts";
import { shownOwnership, typedOwnership } from "../../article-details.ts";
import { BLANK_COPY, isWords, shownRows, typedState } from "../../article-form.ts";
import { requestedArticle, requestedRevision } from "../../requested-article.ts";
import { outcomeQuery } from "../../review/after-saving.ts";
import { decide, pathOfNext, reviewPath } from "../../review/decide.ts";
import { privateTheme } from "../../review/private-page.ts";
import type { Screen, ScreenRequest } from "../../screen.ts";
import { conflictWithNewerVersion } from "./conflict.ts";
import { typeChoices } from "../connections/types.ts";

/** What the form was opened on, which may no longer be the latest revision, and which language it holds. */
function opened(request: ScreenRequest) {
  const { req, id, form, query, site } = request;
  const article = id === "new" ? undefined : requestedArticle(request);
  // A form that does not say what it was opened on must not pass for one on the latest revision.
  const version = req.method === "POST" ? form.text("version") : (article?.version ?? "");
  const blank = { path: "", lang: site.context.settings.language, copy: BLANK_COPY, translations: {} };
  const base = article
    ? requestedRevision(request, version)
    : newState({ ...blank, status: "draft", standalone: query.has("standalone") });
  const asked = query.line("lang");
  const lang = asked ? canonicalLanguage(asked) : base.lang;
  if (!lang) throw new Refusal("invalid", `“${asked}” is not a language code, such as de or pt-BR.`);
  return { article, version, base, lang, translation: article && lang !== base.lang ? lang : undefined };
}

export const editArticle: Screen = {
  path: "/articles/:id",
  needs: "editor",
  wordsIn: (form) => [...form].flatMap(([name, value]) => (isWords(name) && value.trim() ? value : [])),
  show(request) {
    const { db, form, site } = request;
    const { article, version, base, lang, translation } = opened(request);
    const copy = translation ? (base.translations[translation] ?? BLANK_COPY) : base.copy;
    const rows = shownRows(form, copy);
    if (rows.sections.length === 0 && copy === BLANK_COPY)
      rows.sections.push({ from: "", item: { heading: "", bodyHtml: "" } });
    const [day, time] = article ? localTime(base.datePublished, site.context.settings.timeZone) : [];
    return {
      template: "article",
      title: article ? headline(base.copy) : base.standalone ? "New page" : "New article",
      article,
      version,
      state: { ...base, day, time },
      ownership: form.get("ownership") ?? shownOwnership(article?.ownership),
      copy,
      rows,
      plainFields: FIELDS.filter(({ plain }) => plain),
      lang,
      dir: site.context.localeOf(lang).dir,
      translation,
      languages: [...new Set([...pagesOf(base).map((page) => page.lang), lang])],
      livePath: article && livePages(shownState(article)).find((page) => page.lang === lang)?.path,
      published: article && publishedState(article),
      lastDecision: article && decisionsOn(db, article.id).at(-1),
      isShareable: article && (canBeShared(article) || shareLinksOf(db, article.id).length > 0),
      coverPicture: picture(site.context, form.has("cover") ? { url: form.line("cover") } : base.cover),
      editedHere: article?.ownership.editedHere,
      hasConflict: article && findRefusedText(db, article.id) !== undefined,
      concernsAutopseo: [LOCAL, AUTOPSEO].includes(article?.ownership.source ?? LOCAL),
      types: typeChoices(db),
      categories: categoryNames(db),
    };
  },
  submit(request) {
    const { db, form, siteUrl, user } = request;
    const { article, version, base, translation } = opened(request);
    const state = typedState(request, base, translation);
    const ownership = typedOwnership(form);
    const edit = { ...state, ...ownership };
    return db.write(() => {
      const current = article && requestedArticle(request);
      const isStale = current && current.version !== version;
      if (isStale && partsOf({ base, mine: validateState(edit), theirs: current.state }).length > 0)
        return conflictWithNewerVersion(request, version, edit);
      // A stale form that says what the article says, as one that is sent twice does, leaves nothing to decide.
      const saved = saveEdit(
        db,
        siteUrl,
        {
          ...(isStale ? ownership : edit),
          ...(!article && !form.line("day") && { datePublished: undefined }),
          id: current?.id,
          version: current?.version,
        },
        byUser(user),
      );
      const lang = translation && translation in saved.state.translations ? `&lang=${translation}` : "";
      const done = `?done=${saved.version === version ? "unchanged" : "saved"}${outcomeQuery(current, saved)}${lang}`;
      const { stage, since = 0 } = saved.review ?? {};
      // The form has shown the findings only if the article was waiting when it was opened.
      if (stage === "waiting" && current?.review?.stage === "hidden") return reviewPath(saved.id) + done;
      if (stage !== "waiting" || !form.has("approve")) return `/articles/${saved.id}${done}`;
      const decided = decide(request, "approved", saved.id, saved.version);
      return `${pathOfNext(db, placeOf({ since, id: saved.id }))}?done=${decided}`;
    });
  },
};

/** What is in the form, in the real theme, without saving it. */
export const previewArticle: Screen = {
  path: "/articles/:id/preview",
  needs: "editor",
  submit(request) {
    const theme = privateTheme(request);
    const { base, translation } = opened(request);
    const state = validateState(typedState(request, base, translation));
    return void request.res
      .set(theme.headers)
      .send(articlePage(theme, { state }, translation ?? state.lang).body);
  },
};

/** What readers get of the blocks that rich text keeps as they are. */
export const sanitiseSection: Screen = {
  path: "/sanitise",
  needs: "editor",
  submit: ({ res, form }) =>
    void res.json({ html: form.getAll("html").map((html) => (exceedsLimits(html) ? "" : sanitise(html))) }),
};
