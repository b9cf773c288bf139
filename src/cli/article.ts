import { COMMAND_LINE } from "../content/articles/writer.ts";
import { listArticles, locateArticle } from "../content/derived/find-articles.ts";
import { isHidden } from "../content/review/apply-at-once.ts";
import { asJson, saveEdit } from "../content/write/edit.ts";
import { Refusal } from "../refusal.ts";
import { printJson, printTable, readJson, withExistingSite, withSite } from "./io.ts";

export const get = (path: string) =>
  withExistingSite((db, siteUrl) => {
    const article = locateArticle(db, siteUrl.pathOf(path) ?? path);
    if (!article) throw new Refusal("not_found", `There is no article at ${path}.`);
    printJson(asJson(article));
  });

export async function put(file: string): Promise<void> {
  const input = await readJson(file);
  const saved = await withSite((db, siteUrl) => db.write(() => saveEdit(db, siteUrl, input, COMMAND_LINE)));
  printJson(asJson(saved));
  if (saved.review && !isHidden(saved.state))
    console.error(
      `Saved, but readers do not get this text until it is approved: postern review approve ${saved.id}`,
    );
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
