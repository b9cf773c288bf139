import { publishArticle, unpublishArticle } from "./articles.ts";
import type { Command } from "./command.ts";

/** The ping declares these, and `test` rehearses them: a new command needs only its line here. */
export const commands = new Map<string, Command>([
  ["article.published", publishArticle],
  ["article.updated", publishArticle],
  ["article.unpublished", unpublishArticle],
]);
