import { listRevisions } from "../../content/articles/revisions.ts";
import { headline } from "../../content/articles/text.ts";
import { byUser } from "../../content/articles/writer.ts";
import { partsOf } from "../../content/merge/merge.ts";
import { restoreRevision } from "../../content/write/edit.ts";
import { Refusal } from "../../refusal.ts";
import { marked } from "../marked-changes.ts";
import { requestedArticle, requestedRevision } from "../requested-article.ts";
import type { Screen } from "../screen.ts";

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
  async submit(request) {
    const { db, siteUrl, id, form, user } = request;
    if (form.text("version") !== requestedArticle(request).version)
      throw new Refusal(
        "stale",
        "The article has changed since you opened its history. Nothing was restored.",
      );
    const version = form.text("version");
    await db.write(() =>
      restoreRevision(
        db,
        siteUrl,
        { id, version },
        { version: form.text("restore"), state: requestedRevision(request, form.text("restore")) },
        byUser(user),
      ),
    );
    return `/articles/${id}/history?done=restored`;
  },
};
