import { adoptArticles, handOverTypes } from "./adoption.ts";
import { publishArticle, unpublishArticle } from "./articles.ts";
import type { Command } from "./command.ts";
import { exportSite } from "./export.ts";
import { addPath, checkPaths, removePath } from "./paths.ts";

/** The ping declares these, `test` rehearses them and `postern check` tries them: a new one needs only its line. */
export const commands = new Map<string, Command>([
  ["article.published", publishArticle],
  ["article.updated", publishArticle],
  ["article.unpublished", unpublishArticle],
  ["path.add", addPath],
  ["path.remove", removePath],
  ["path.check", checkPaths],
  ["site.export", exportSite],
  ["articles.adopted", adoptArticles],
  ["site.handover", handOverTypes],
]);
