import type { ArticleState } from "../../../content/articles/article.ts";
import { findRevision } from "../../../content/articles/revisions.ts";
import { hashText, headline } from "../../../content/articles/text.ts";
import { bySender, byUser } from "../../../content/articles/writer.ts";
import { findRefusedText } from "../../../content/deliveries/conflicts.ts";
import { settleConflict, sidesOfConflict } from "../../../content/deliveries/settle-conflict.ts";
import { mergeArticles, partsOf } from "../../../content/merge/merge.ts";
import { overlapsIn, textWith } from "../../../content/merge/overlaps.ts";
import type { Choice, Part } from "../../../content/merge/parts.ts";
import type { Side, Sides } from "../../../content/merge/sides.ts";
import { saveEdit, validateState, wordsFrom } from "../../../content/write/edit.ts";
import type { Writer } from "../../../db/audit-log.ts";
import { Refusal } from "../../../refusal.ts";
import { parsePayload } from "../../../senders/payload.ts";
import { asTyped } from "../../as-typed.ts";
import { marked, markedOverlaps } from "../../marked-changes.ts";
import { inEditorsWords, labelOfPart } from "../../part-wording.ts";
import { requestedArticle, requestedRevision } from "../../requested-article.ts";
import { outcomeQuery } from "../../review/after-saving.ts";
import { Fields, type Screen, type ScreenRequest, type View } from "../../screen.ts";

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

/** A text with overlaps has a pair of cards for each. Any other part has one pair, for the whole of it. */
function cardsOf(part: Part, index: number, form: Fields) {
  const { base, merged, isHtml } = part;
  const overlaps = markedOverlaps(merged ?? [], isHtml).map((cards, number) => {
    const name = `pick.${index}.${number}`;
    return { ...cards, name, choice: form.get(name) };
  });
  const withoutOverlaps = merged && textWith(merged, () => "base");
  return {
    overlaps,
    choice: form.get(`choice.${index}`) ?? part.suggested,
    text:
      form.get(`choice.${index}`) === "edited"
        ? form.text(`text.${index}`)
        : merged && textWith(merged, () => "mine"),
    mineMarked: overlaps.length === 0 && marked(base, part.mine, isHtml),
    theirsMarked: overlaps.length === 0 && marked(base, part.theirs, isHtml),
    mergedMarked:
      (part.suggested === "merged" || (overlaps.length > 0 && withoutOverlaps !== base)) &&
      marked(base, withoutOverlaps ?? "", isHtml),
  };
}

function viewOf(request: ScreenRequest, { sides, writer, writtenAt, hidden }: Disagreement): View {
  const { id, form } = request;
  // Choices that were made about other texts mean nothing here, but words typed for them are still shown.
  const current = form.get("seen") === hidden.seen;
  const parts = partsOf(sides).map((stored, index) => {
    const part = inEditorsWords(request, sides, stored);
    return { ...part, ...cardsOf(part, index, current ? form : new Fields()) };
  });
  return {
    template: "conflict",
    title: headline(sides.mine.copy),
    id,
    writer,
    writtenAt,
    hidden,
    lang: sides.mine.lang,
    parts,
    questions: parts.reduce((sum, part) => sum + (part.suggested ? 0 : part.overlaps.length || 1), 0),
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

const asSide = (value: string | null): Side | undefined =>
  value === "mine" || value === "theirs" ? value : undefined;

/** `only` takes one version whole. `all` answers every overlap, and keeps the changes that do not overlap. */
function decided(request: ScreenRequest, sides: Sides<ArticleState>): ArticleState {
  const { form } = request;
  const [only, all] = [asSide(form.get("only")), asSide(form.get("all"))];
  if (only) return sides[only];
  let index = -1;
  return mergeArticles(sides, (part) => {
    index++;
    const unanswered = (): never => {
      throw new Refusal("invalid", `${labelOfPart(request, part)}: choose which text to keep.`);
    };
    const merged = part.merged ?? [];
    const given = CHOICES.find((choice) => choice === form.get(`choice.${index}`));
    if (given === "edited")
      return {
        choice: given,
        text: asTyped(
          form.text(`text.${index}`),
          textWith(merged, () => "mine"),
        ),
      };
    if (part.suggested) return { choice: given ?? part.suggested };
    if (!part.merged) return { choice: all ?? given ?? unanswered() };
    const pick = (number: number) => all ?? asSide(form.get(`pick.${index}.${number}`)) ?? unanswered();
    return { choice: "merged", picks: overlapsIn(merged).map((_, number) => pick(number)) };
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
      disagreement.save(decided(request, disagreement.sides));
      return `/articles/${request.id}?done=settled${outcomeQuery(before, requestedArticle(request))}`;
    }),
};
