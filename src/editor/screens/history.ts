import { saveEdit } from "../../content/write/edit.ts";
import { listRevisions } from "../../content/articles/revisions.ts";
import { headline } from "../../content/articles/text.ts";
import { Refusal } from "../../refusal.ts";
import { marked } from "../marked-changes.ts";
import { partsOf } from "../../content/merge/merge.ts";
import type { Screen } from "../screen.ts";
import { visitedArticle, visitedRevision } from "../requested-article.ts";

export const history: Screen = {
  path: "/articles/:id/history",
  show(visit) {
    const { db, query } = visit;
    const article = visitedArticle(visit);
    const revisions = listRevisions(db, article.id);
    const from = query.get("from") ?? revisions[1]?.version ?? article.version;
    const to = query.get("to") ?? article.version;
    const base = visitedRevision(visit, from);
    const parts = partsOf({ base, mine: base, theirs: visitedRevision(visit, to) });
    const changes = parts.map((part) => ({
      label: part.label,
      pieces: marked(part.base, part.theirs, part.isHtml),
    }));
    return {
      template: "history",
      title: headline(article.state.copy),
      article,
      revisions,
      from,
      to,
      changes,
    };
  },
  /** Restores what the article said. Where it lives, and whether it is live, stay as they are. */
  async submit(visit) {
    const { db, id, form, user } = visit;
    if (form.text("version") !== visitedArticle(visit).version)
      throw new Refusal(
        "stale",
        "The article has changed since you opened its history. Nothing was restored.",
      );
    const { lang, copy, translations, category, tags, author, cover } = visitedRevision(
      visit,
      form.text("restore"),
    );
    await db.write(() =>
      saveEdit(
        db,
        { id, version: form.text("version"), lang, copy, translations, category, tags, author, cover },
        user,
      ),
    );
    return `/articles/${id}/history?done=restored`;
  },
};
