import { findArticles, locateArticle } from "../content/derived/find-articles.ts";
import { byUser } from "../content/articles/writer.ts";
import type { SiteUrl } from "../content/values/site-url.ts";
import { saveEdit } from "../content/write/edit.ts";
import type { Db } from "../db/db.ts";

/** The owner corrects an article, so that the next text from its sender is a conflict. */
export function fixColdBrew(db: Db, siteUrl: SiteUrl): void {
  const { id, version, state } = locateArticle(
    db,
    findArticles(db, siteUrl, { words: "cold brew sleep" }, 1)[0]!.id,
  )!;
  const sections = state.copy.sections.map((section) => ({
    ...section,
    bodyHtml: section.bodyHtml.replace("14 to 18 hours", "16 hours"),
  }));
  saveEdit(db, siteUrl, { id, version, copy: { ...state.copy, sections } }, byUser("demo"));
}
