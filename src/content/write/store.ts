import { randomUUID } from "node:crypto";
import type { Db } from "../../db/db.ts";
import { inserter } from "../../db/prepared.ts";
import { flag } from "../../db/tables.ts";
import { Refusal } from "../../refusal.ts";
import { checkAddresses, findClash } from "../addresses/addresses.ts";
import { whyNotAdoptable } from "../articles/adoptable.ts";
import {
  type Article,
  type ArticleState,
  LOCAL,
  newArticleId,
  type Ownership,
  pagesOf,
} from "../articles/article.ts";
import { hashText, isSame } from "../articles/text.ts";
import { type Arrival, reviewAfter } from "../review/judge.ts";
import { wellFormedJson } from "../values/unicode.ts";
import { withoutFutureDates } from "./publication.ts";
import { showArticle } from "./show.ts";

export interface Change extends Arrival {
  state: ArticleState;
  ownership?: Partial<Ownership>;
  /** The hash of the text in `state`, if the caller has worked it out already. */
  textHash?: string;
  /** The id for a new article, if its form was given one beforehand. */
  newId?: string;
}

/** Room to add to the largest delivery, and still small enough for one answer to AutoPSEO's export. */
const LARGEST_ARTICLE = 16 * 1024 * 1024;

const insertArticle = inserter("articles");
const insertRevision = inserter("revisions");

const OWN_ARTICLE: Ownership = {
  source: LOCAL,
  unseenEdit: null,
  editedHere: false,
  hiddenByOwner: false,
  keptBack: false,
  maintenance: null,
};

/**
 * The only place that writes an article: its revision, its review and what readers get, inside the caller's
 * transaction (rule 1). An article that has not changed keeps its version (rule 8).
 */
export function storeArticle(db: Db, before: Article | undefined, change: Change): Article {
  const redirectTo = change.state.status === "withdrawn" ? change.state.redirectTo : null;
  const state = withoutFutureDates(db, { ...change.state, redirectTo });
  const { writer, textHash = hashText(state) } = change;
  const ownership = { ...(before?.ownership ?? OWN_ARTICLE), ...change.ownership };
  if (before?.textHash === textHash && isSame(before.state, state)) {
    const article = setOwnership(db, before, ownership);
    if (!change.sendersWords || !article.review) return article;
    // The owner has chosen the sender's words just as they are, and they have yet to be judged.
    const judged = { ...article, review: reviewAfter(db, article, article, change) };
    showArticle(db, article, judged);
    return judged;
  }

  const id = before?.id ?? change.newId ?? newArticleId();
  const revision = (before?.revision ?? 0) + 1;
  // Random, not counted, so that none is used twice after a restore.
  const version = randomUUID();
  const newest = { id, revision, version, textHash, state, ownership };

  checkAddresses(state);
  const clash =
    (state.status === "live" || state.status === "scheduled") && findClash(db, state, id, ownership.source);
  if (clash) throw clash;

  const now = Date.now();
  const json = wellFormedJson(JSON.stringify(state));
  if (Buffer.byteLength(json) > LARGEST_ARTICLE) throw new Refusal("invalid", "The article is over 16 MB.");
  const article = { ...newest, review: reviewAfter(db, before, newest, change) };
  const row = { ...columnsOf(article), updatedAt: now };
  if (before) db.run(db.updateTable("articles").set(row).where("id", "=", id));
  else db.run(insertArticle({ id, ...row }));
  db.run(
    insertRevision({
      articleId: id,
      number: revision,
      version,
      writerKind: writer.kind,
      writer: writer.name,
      createdAt: now,
      textHash,
      state: json,
      held: flag(article.review !== null),
    }),
  );

  showArticle(db, before, article, change.announced);
  return article;
}

export function setOwnership(db: Db, before: Article, change: Partial<Ownership>): Article {
  const article = { ...before, ownership: { ...before.ownership, ...change } };
  if (isSame(before.ownership, article.ownership)) return before;
  db.run(db.updateTable("articles").set(columnsOf(article)).where("id", "=", article.id));
  return article;
}

function columnsOf(article: Article) {
  const { revision, state, ownership } = article;
  const languages = pagesOf(state).map(({ lang }) => lang);
  return {
    revision,
    status: state.status,
    type: state.type,
    languages: ` ${languages.join(" ")} `,
    publishOn: state.status === "scheduled" ? state.datePublished : null,
    source: ownership.source,
    unseenEdit: ownership.unseenEdit,
    editedHere: flag(ownership.editedHere),
    hiddenByOwner: flag(ownership.hiddenByOwner),
    keptBack: flag(ownership.keptBack),
    exportAs: state.status === "live" && !whyNotAdoptable(article) ? ownership.source : null,
    maintenance: ownership.maintenance && JSON.stringify(ownership.maintenance),
  };
}
