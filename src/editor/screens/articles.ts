import { LOCAL } from "../../content/article.ts";
import { browseArticles } from "../../content/browse.ts";
import { listKey } from "../../content/listings.ts";
import { listInEachLanguage } from "../../content/lists.ts";
import { senders } from "../../senders/index.ts";
import { pageOf } from "../paging.ts";
import type { Screen } from "../screen.ts";
import { typeChoices } from "./types.ts";

export const articles: Screen = {
  path: "/articles",
  show({ db, address, query, site }) {
    const asked = Object.fromEntries(query);
    const filters = {
      ...asked,
      words: address.pathOf(query.line("q")) ?? query.line("q"),
      edited: query.has("edited"),
    };
    const languages = listInEachLanguage(db, listKey.home).flatMap(({ lang }) => lang || []);
    return {
      template: "articles",
      title: "Articles",
      asked,
      ...pageOf(
        query,
        (limit) => browseArticles(db, filters, limit),
        (row) => row.cursor,
      ),
      choices: {
        type: typeChoices(db),
        lang: languages.map((lang) => [lang, site.scene.voice(lang).name]),
        source: [[LOCAL, "Your own"], ...senders.map(({ name, title }) => [name, title])],
      },
    };
  },
};
