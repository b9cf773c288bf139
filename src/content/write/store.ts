import { randomUUID } from "node:crypto";
import type { Db } from "../../db/db.ts";
import { inserter } from "../../db/prepared.ts";
import { flag } from "../../db/tables.ts";
import { announce } from "../../jobs/index-now.ts";
import { wantImage } from "../../media/copy-image.ts";
import { Refusal } from "../../refusal.ts";
import { checkAddresses, findClash, setAddress } from "../addresses/addresses.ts";
import { whyNotAdoptable } from "../articles/adoptable.ts";
import {
  type Article,
  type ArticleState,
  livePages,
  LOCAL,
  newArticleId,
  type Ownership,
  pagesOf,
} from "../articles/article.ts";
import { changedPaths } from "../articles/changed-paths.ts";
import { hashText, isSame } from "../articles/text.ts";
import type { Writer } from "../articles/writer.ts";
import { indexPages } from "../derived/page-index.ts";
import { updateLists } from "../derived/update-lists.ts";
import { announces } from "../structure/settings.ts";
import { wellFormedJson } from "../values/unicode.ts";
import { withoutFutureDates } from "./publication.ts";

interface Change {
  state: ArticleState;
  ownership?: Partial<Ownership>;
  writer: Writer;
  /** The writer tells search engines of the change itself. */
  announced?: boolean;
  /** The hash of the text in `state`, if the caller has worked it out already. */
  textHash?: string;
}

/** Room to add to the largest delivery, and still small enough for one answer to AutoPSEO's export. */
const LARGEST_ARTICLE = 16 * 1024 * 1024;

const insertArticle = inserter("articles");
const insertRevision = inserter("revisions");

const OWN_ARTICLE: Ownership = {
  source: LOCAL,
  unseenEdit: null,
  hiddenByOwner: false,
  keptBack: false,
  maintenance: null,
};

/**
 * The only place that writes an article: its revision, addresses, pages and lists, inside the caller's
 * transaction (rule 1). An article that has not changed keeps its version (rule 8).
 */
export function storeArticle(db: Db, before: Article | undefined, change: Change): Article {
  const redirectTo = change.state.status === "withdrawn" ? change.state.redirectTo : null;
  const state = withoutFutureDates(db, { ...change.state, redirectTo });
  const { writer, textHash = hashText(state) } = change;
  const ownership = { ...(before?.ownership ?? OWN_ARTICLE), ...change.ownership };
  if (before?.textHash === textHash && isSame(before.state, state))
    return setOwnership(db, before, ownership);

  const id = before?.id ?? newArticleId();
  const revision = (before?.revision ?? 0) + 1;
  // Random, not counted, so that none is used twice after a restore.
  const version = randomUUID();
  const article = { id, revision, version, textHash, state, ownership };

  checkAddresses(state);
  const clash = (state.status === "live" || state.status === "scheduled") && findClash(db, state, id);
  if (clash) throw clash;

  const now = Date.now();
  const json = wellFormedJson(JSON.stringify(state));
  if (Buffer.byteLength(json) > LARGEST_ARTICLE) throw new Refusal("invalid", "The article is over 16 MB.");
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
    }),
  );

  // Its former addresses keep naming it, which is what makes them redirects (rule 11).
  for (const { path } of livePages(before?.state)) db.changes.touch(`path:${path}`);
  for (const { path, lang } of livePages(state)) setAddress(db, path, { articleId: id, lang });
  const images = indexPages(db, id, state, json.length);
  for (const url of images) wantImage(db, { url });
  if (state.cover) wantImage(db, state.cover);
  updateLists(db, id, before?.state, state);
  if (!change.announced && announces(db)) announce(db, changedPaths(before, article));
  db.changes.touch(`article:${id}`);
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
    hiddenByOwner: flag(ownership.hiddenByOwner),
    keptBack: flag(ownership.keptBack),
    exportAs: state.status === "live" && !whyNotAdoptable(article) ? ownership.source : null,
    maintenance: ownership.maintenance && JSON.stringify(ownership.maintenance),
  };
}
