import { type ArticleState, pagesOf, pathIn } from "../../content/article.ts";
import { isWebAddress } from "../../content/paths.ts";
import { headline, pageTitle } from "../../content/text.ts";
import { pageRewrites, shownSections } from "../body.ts";
import { shownDate } from "../cards.ts";
import { renderPage } from "../layout.ts";
import type { Page } from "../page.ts";
import { picture } from "../picture.ts";
import type { Scene } from "../theme.ts";

export function articlePage(scene: Scene, state: ArticleState, lang: string): Page {
  const copy = state.translations[lang] ?? state.copy;
  const published = shownDate(scene, state.datePublished, lang);
  const modified = shownDate(scene, state.dateModified, lang);
  const head = {
    lang,
    title: pageTitle(copy),
    description: copy.metaDescription,
    canonical: scene.address.url(pathIn(lang, state)),
    languages: pagesOf(state),
  };
  const article = {
    ...copy,
    h1: headline(copy),
    standalone: state.standalone,
    cover: picture(scene, state.cover),
    published,
    modified: modified.day > published.day ? modified : undefined,
    sections: shownSections(copy, pageRewrites(scene)),
    sources: copy.sources.map(({ title, url }) => ({
      title: title || url,
      url: isWebAddress(url) ? url : "",
    })),
  };
  return renderPage(scene, "article", head, { article });
}
