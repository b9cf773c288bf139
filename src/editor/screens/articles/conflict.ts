import type { ArticleState } from "../../../content/articles/article.ts";
import { findRevision } from "../../../content/articles/revisions.ts";
import { hashText, headline } from "../../../content/articles/text.ts";
import { bySender, byUser } from "../../../content/articles/writer.ts";
import { findRefusedText } from "../../../content/deliveries/conflicts.ts";
import { settleConflict, sidesOfConflict } from "../../../content/deliveries/settle-conflict.ts";
import { mergeArticles, partsOf } from "../../../content/merge/merge.ts";
import type { Choice, Sides } from "../../../content/merge/parts.ts";
import { saveEdit, validateState, wordsFrom } from "../../../content/write/edit.ts";
import type { Writer } from "../../../db/audit-log.ts";
import { Refusal } from "../../../refusal.ts";
import { parsePayload } from "../../../senders/payload.ts";
import { asTyped } from "../../as-typed.ts";
import { marked } from "../../marked-changes.ts";
import { requestedArticle, requestedRevision } from "../../requested-article.ts";
import { outcomeQuery } from "../../review/after-saving.ts";
import type { Fields, Screen, ScreenRequest, View } from "../../screen.ts";

interface Disagreement {
  sides: Sides<ArticleState>;
  /** Who wrote their side, and when. */
  writer: Writer;
  writtenAt: number;
  /** What the form must send back. `seen` changes whenever either side does. */
  hidden: { seen: string; base?: string; unsaved?: string };
  save(decided: ArticleState): void;
}

/** A delivery was refused because of a local edit. */
function withRefusedText(request: ScreenRequest): Disagreement | undefined {
  const { db, siteUrl, user } = request;
  const article = requestedArticle(request);
  const refused = findRefusedText(db, article.id);
  if (!refused) return undefined;
  const { sender, occurredAt } = refused.delivery;
  return {
    sides: sidesOfConflict(db, article, refused),
    writer: bySender(sender),
    writtenAt: occurredAt,
    hidden: { seen: `${article.version} ${occurredAt} ${hashText(refused.delivery.text)}` },
    save: (decided) => settleConflict(db, siteUrl, article, refused, decided, byUser(user)),
  };
}

/** The article changed while it was open. The unsaved text travels in the form until it is settled. */
function withUnsavedText(request: ScreenRequest, base: string, mine: ArticleState): Disagreement {
  const { db, siteUrl, user } = request;
  const { id, version, state } = requestedArticle(request);
  const { writer, createdAt } = findRevision(db, id, version)!;
  return {
    sides: { base: requestedRevision(request, base), mine, theirs: state },
    writer,
    writtenAt: createdAt,
    hidden: { seen: version, base, unsaved: Buffer.from(JSON.stringify(mine)).toString("base64url") },
    save: (decided) =>
      void saveEdit(db, siteUrl, { ...decided, id, version }, byUser(user), wordsFrom(db, id, base)),
  };
}

function disagreementOf(request: ScreenRequest): Disagreement | undefined {
  const { form } = request;
  if (!form.has("unsaved")) return withRefusedText(request);
  const unsaved = parsePayload(Buffer.from(form.text("unsaved"), "base64url"));
  return withUnsavedText(
    request,
    form.text("base"),
    validateState({ ...requestedRevision(request, form.text("base")), ...unsaved }),
  );
}

/** What was typed under “Edit it”, in this form or in one before it that was refused. */
function editedWords(form: Fields): string[] {
  const edited = [...form].filter(([name, choice]) => name.startsWith("choice.") && choice === "edited");
  return [...form.getAll("earlier"), ...edited.map(([name]) => form.text(name.replace("choice", "text")))];
}

function viewOf(request: ScreenRequest, { sides, writer, writtenAt, hidden }: Disagreement): View {
  const { id, form } = request;
  // Choices that were made about other texts mean nothing here, but words typed for them are still shown.
  const current = form.get("seen") === hidden.seen;
  const parts = partsOf(sides).map((part, index) => ({
    ...part,
    choice: (current && form.get(`choice.${index}`)) || part.suggested,
    text: current && form.has(`text.${index}`) ? form.text(`text.${index}`) : part.merged,
    mineMarked: marked(part.base, part.mine, part.isHtml),
    theirsMarked: marked(part.base, part.theirs, part.isHtml),
    mergedMarked: part.suggested === "merged" && marked(part.base, part.merged ?? "", part.isHtml),
  }));
  return {
    template: "conflict",
    title: headline(sides.mine.copy),
    id,
    writer,
    writtenAt,
    hidden,
    parts,
    overlaps: parts.filter((part) => !part.suggested).length,
    words: current ? form.getAll("earlier") : editedWords(form),
    isDown: sides.mine.status !== "live",
    isInReview: requestedArticle(request).review !== null,
  };
}

export const conflictWithNewerVersion = (request: ScreenRequest, base: string, mine: ArticleState): View => ({
  ...viewOf(request, withUnsavedText(request, base, mine)),
  status: 409,
});

const CHOICES: Choice[] = ["mine", "theirs", "merged", "edited"];

function decided(form: Fields, sides: Sides<ArticleState>): ArticleState {
  const all = form.get("all");
  if (all === "mine" || all === "theirs") return sides[all];
  let index = -1;
  return mergeArticles(sides, (part) => {
    index++;
    const given = form.get(`choice.${index}`) ?? part.suggested;
    const choice = CHOICES.find((choice) => choice === given);
    if (!choice) throw new Refusal("invalid", `${part.label}: choose which text to keep.`);
    return { choice, text: asTyped(form.text(`text.${index}`), part.merged) };
  });
}

export const conflict: Screen = {
  path: "/articles/:id/conflict",
  needs: "editor",
  wordsIn: editedWords,
  show(request) {
    const disagreement = disagreementOf(request);
    return disagreement ? viewOf(request, disagreement) : `/articles/${request.id}`;
  },
  submit: (request) =>
    request.db.write(() => {
      const disagreement = disagreementOf(request);
      if (!disagreement)
        throw new Refusal(
          "stale",
          "That conflict has been settled meanwhile, by a delivery or in another tab.",
        );
      if (request.form.get("seen") !== disagreement.hidden.seen) {
        throw new Refusal(
          "stale",
          "One of the texts changed while you were deciding. Nothing was saved; this is how they stand now.",
        );
      }
      const before = requestedArticle(request);
      disagreement.save(decided(request.form, disagreement.sides));
      return `/articles/${request.id}?done=settled${outcomeQuery(before, requestedArticle(request))}`;
    }),
};
