import { listRevisions } from "../../../content/articles/revisions.ts";
import { headline } from "../../../content/articles/text.ts";
import { byUser } from "../../../content/articles/writer.ts";
import { decisionsOn } from "../../../content/review/decisions.ts";
import { restoreRevision } from "../../../content/write/edit.ts";
import { Refusal } from "../../../refusal.ts";
import { changesBetween } from "../../marked-changes.ts";
import { requestedArticle, requestedRevision } from "../../requested-article.ts";
import { outcomeQuery } from "../../review/after-saving.ts";
import type { Screen } from "../../screen.ts";

export const history: Screen = {
  path: "/articles/:id/history",
  needs: "editor",
  show(request) {
    const { db, query } = request;
    const article = requestedArticle(request);
    const revisions = listRevisions(db, article.id);
    const from = query.get("from") ?? revisions[1]?.version ?? article.version;
    const to = query.get("to") ?? article.version;
    const changes = changesBetween(requestedRevision(request, from), requestedRevision(request, to));
    return {
      template: "history",
      title: headline(article.state.copy),
      article,
      revisions,
      decisions: decisionsOn(db, article.id),
      from,
      to,
      changes,
    };
  },
  async submit(request) {
    const { db, siteUrl, id, form, user } = request;
    const before = requestedArticle(request);
    if (form.text("version") !== before.version)
      throw new Refusal(
        "stale",
        "The article has changed since you opened its history. Nothing was restored.",
      );
    const version = form.text("version");
    const restored = await db.write(() =>
      restoreRevision(
        db,
        siteUrl,
        { id, version },
        { version: form.text("restore"), state: requestedRevision(request, form.text("restore")) },
        byUser(user),
      ),
    );
    return `/articles/${id}/history?done=restored${outcomeQuery(before, restored)}`;
  },
};
