import { HTML, type Page } from "./page.ts";
import type { Scene } from "./theme.ts";

/** What every page says about itself. */
export interface Head {
  lang: string;
  title: string;
  description?: string;
  canonical?: string;
  noindex?: boolean;
  /** This page in each of its languages, itself included. */
  languages?: { lang: string; path: string }[];
}

export function renderPage(scene: Scene, template: string, head: Head, content: object): Page {
  const { templates, voice, address, stylesheet } = scene;
  const { t, dir } = voice(head.lang);
  const languages = (head.languages ?? []).map(({ lang, path }) => ({
    lang,
    path,
    name: voice(lang).name,
    url: address.url(path),
  }));
  const page = { ...head, dir, languages, stylesheet: stylesheet.path, home: "/" };
  return {
    status: 200,
    contentType: HTML,
    body: templates.render(`${template}.njk`, { t, page, ...content }),
    keep: true,
  };
}
