import { LOCAL } from "../../../content/articles/article.ts";
import { findArticles } from "../../../content/derived/find-articles.ts";
import { listKey } from "../../../content/derived/update-lists.ts";
import { listInEachLanguage } from "../../../content/derived/read-lists.ts";
import { senders } from "../../../senders/index.ts";
import { pageOf } from "../../paging.ts";
import type { Screen } from "../../screen.ts";
import { typeChoices } from "../connections/types.ts";

export const articles: Screen = {
  path: "/articles",
  needs: "editor",
  show({ db, siteUrl, query, site }) {
    const asked = Object.fromEntries(query);
    const filters = {
      ...asked,
      words: siteUrl.pathOf(query.line("q")) ?? query.line("q"),
      edited: query.has("edited"),
    };
    const languages = listInEachLanguage(db, listKey.home).flatMap(({ lang }) => lang || []);
    return {
      template: "articles",
      title: "Articles",
      asked,
      ...pageOf(
        query,
        (limit) => findArticles(db, filters, limit),
        (row) => row.cursor,
      ),
      choices: {
        type: typeChoices(db),
        review: [
          ["waiting", "Waiting"],
          ["rejected", "Rejected"],
        ],
        lang: languages.map((lang) => [lang, site.context.localeOf(lang).name]),
        source: [[LOCAL, "Your own"], ...senders.map(({ name, title }) => [name, title])],
      },
    };
  },
};
