import { flatten, saveEdit } from "../content/edit.ts";
import { listArticles, locateArticle } from "../content/list-articles.ts";
import { Refusal } from "../refusal.ts";
import { printJson, printTable, readJson, withDatabase } from "./io.ts";

export const get = (path: string) =>
  withDatabase((db) => {
    const article = locateArticle(db, path);
    if (!article) throw new Refusal("not_found", `There is no article at ${path}.`);
    printJson(flatten(article));
  });

export async function put(file: string): Promise<void> {
  const input = await readJson(file);
  await withDatabase(async (db) =>
    printJson(flatten(await db.write(() => saveEdit(db, input, "command line")))),
  );
}

export const list = ({ json }: { json?: boolean }) =>
  withDatabase((db) => {
    const articles = listArticles(db);
    if (json) printJson(articles);
    else
      printTable(
        articles.map(({ id, status, source, lang, path, title }) => [id, status, source, lang, path, title]),
      );
  });
