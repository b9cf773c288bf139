import { publicUrlOf } from "../config.ts";
import { COMMAND_LINE } from "../content/articles/writer.ts";
import { listArticles, locateArticle } from "../content/derived/find-articles.ts";
import { SiteUrl } from "../content/values/site-url.ts";
import { asJson, saveEdit } from "../content/write/edit.ts";
import { Refusal } from "../refusal.ts";
import { printJson, printTable, readJson, withExistingSite, withSite } from "./io.ts";

export const get = (path: string) =>
  withExistingSite((db, config) => {
    const article = locateArticle(db, new SiteUrl(publicUrlOf(config)).pathOf(path) ?? path);
    if (!article) throw new Refusal("not_found", `There is no article at ${path}.`);
    printJson(asJson(article));
  });

export async function put(file: string): Promise<void> {
  const input = await readJson(file);
  await withSite(async (db, config) => {
    const siteUrl = new SiteUrl(publicUrlOf(config));
    printJson(asJson(await db.write(() => saveEdit(db, siteUrl, input, COMMAND_LINE))));
  });
}

export const list = ({ json }: { json?: boolean }) =>
  withExistingSite((db) => {
    const articles = listArticles(db);
    if (json) printJson(articles);
    else
      printTable(
        articles.map(({ id, status, source, lang, path, title }) => [id, status, source, lang, path, title]),
      );
  });
