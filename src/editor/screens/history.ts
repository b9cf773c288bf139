import { saveEdit } from "../../content/write/edit.ts";
import { listRevisions } from "../../content/articles/revisions.ts";
import { headline } from "../../content/articles/text.ts";
import { Refusal } from "../../refusal.ts";
import { marked } from "../marked-changes.ts";
import { partsOf } from "../../content/merge/merge.ts";
import type { Screen } from "../screen.ts";
import { requestedArticle, requestedRevision } from "../requested-article.ts";

export const history: Screen = {
  path: "/articles/:id/history",
  show(request) {
    const { db, query } = request;
    const article = requestedArticle(request);
    const revisions = listRevisions(db, article.id);
    const from = query.get("from") ?? revisions[1]?.version ?? article.version;
    const to = query.get("to") ?? article.version;
    const base = requestedRevision(request, from);
    const parts = partsOf({ base, mine: base, theirs: requestedRevision(request, to) });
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
  async submit(request) {
    const { db, id, form, user } = request;
    if (form.text("version") !== requestedArticle(request).version)
      throw new Refusal(
        "stale",
        "The article has changed since you opened its history. Nothing was restored.",
      );
    const { lang, copy, translations, category, tags, author, cover } = requestedRevision(
      request,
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
