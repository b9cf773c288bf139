import { adoptArticles, handOverTypes } from "./adoption.ts";
import { publishArticle, unpublishArticle } from "./articles.ts";
import type { Command } from "./command.ts";
import { exportSite } from "./export.ts";
import { addPath, answerPathCheck, removePath } from "./paths.ts";

/** AutoPSEO's events. The ping lists them, and `test` and `postern check` dry-run them, so a new one is one line. */
export const commands = new Map<string, Command>([
  ["article.published", publishArticle],
  ["article.updated", publishArticle],
  ["article.unpublished", unpublishArticle],
  ["path.add", addPath],
  ["path.remove", removePath],
  ["path.check", answerPathCheck],
  ["site.export", exportSite],
  ["articles.adopted", adoptArticles],
  ["site.handover", handOverTypes],
]);
