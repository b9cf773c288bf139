import { pagesOf } from "../../../content/articles/article.ts";
import { findRevision } from "../../../content/articles/revisions.ts";
import { headline } from "../../../content/articles/text.ts";
import {
  canBeShared,
  createShareLink,
  revokeShareLink,
  sharedState,
  shareLinksOf,
} from "../../../content/review/share-links.ts";
import { Refusal } from "../../../refusal.ts";
import { articlePage } from "../../../site/pages/article.ts";
import { requestedArticle } from "../../requested-article.ts";
import { privateTheme, sendPrivatePage } from "../../review/private-page.ts";
import { notice, type Screen, type ScreenRequest, type View } from "../../screen.ts";

function viewOf(request: ScreenRequest): View {
  const { db, id } = request;
  const article = requestedArticle(request);
  return {
    template: "share",
    title: headline(article.state.copy),
    article,
    canBeShared: canBeShared(article),
    links: shareLinksOf(db, id).map((link) => ({
      ...link,
      revision: findRevision(db, id, link.version)?.number,
    })),
  };
}

export const share: Screen = {
  path: "/articles/:id/share",
  needs: "editor",
  show: viewOf,
  async submit(request) {
    const { db, siteUrl, form, user } = request;
    if (form.has("revoke")) {
      await db.write(() => revokeShareLink(db, form.text("revoke")));
      return `/articles/${requestedArticle(request).id}/share?done=revoked`;
    }
    const token = await db.write(() => {
      const article = requestedArticle(request);
      if (article.version !== form.text("version"))
        throw new Refusal("stale", "The article has changed since you opened this page. No link was made.");
      return createShareLink(db, article, Number(form.line("days")), user);
    });
    return { ...viewOf(request), created: `${siteUrl.url("/admin/shared")}?token=${token}` };
  },
};

/** What the holder of a link gets. The token is in the query, which the server's log leaves out. */
export const shared: Screen = {
  path: "/shared",
  needs: "nothing",
  show(request) {
    const token = request.query.line("token");
    const state = sharedState(request.db, token);
    if (!state)
      return notice(404, "This link no longer works", "It has expired or was revoked. Ask for a new one.");
    const languages = pagesOf(state);
    const { lang } = languages.find(({ lang }) => lang === request.query.line("lang")) ?? state;
    return sendPrivatePage(request, articlePage(privateTheme(request), { state }, lang), {
      languages,
      token,
    });
  },
};
