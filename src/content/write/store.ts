import { randomUUID } from "node:crypto";
import type { Db } from "../../db/db.ts";
import { inserter } from "../../db/prepared.ts";
import { flag } from "../../db/tables.ts";
import { wantImage } from "../../media/copy-image.ts";
import { checkPaths, findClash, setAddress } from "../addresses/addresses.ts";
import {
  type Article,
  type ArticleState,
  livePages,
  LOCAL,
  newArticleId,
  pagesOf,
  type Standing,
} from "../articles/article.ts";
import { changedPaths } from "../articles/changed-paths.ts";
import { obstacleToExport } from "../articles/adoptable.ts";
import { announce, announces } from "../../jobs/index-now.ts";
import { relist } from "../derived/update-lists.ts";
import { indexPages } from "../derived/page-index.ts";
import { hashText, isSame } from "../articles/text.ts";

interface Change {
  state: ArticleState;
  standing?: Partial<Standing>;
  /** A sender's name, or the user or command that made a local edit. */
  writer: string;
  /** The writer tells search engines of the change itself. */
  announced?: boolean;
  /** Of `state`, where the caller has it already. */
  textHash?: string;
}

const insertArticle = inserter("articles");
const insertRevision = inserter("revisions");

const NEW_STANDING: Standing = {
  source: LOCAL,
  unseenEdit: null,
  heldByOwner: false,
  keptBack: false,
  maintenance: null,
};

/**
 * The only place that writes an article: its revision, addresses, pages and lists, inside the caller's
 * transaction (rule 1). An article that has not changed keeps its version (rule 8).
 */
export function store(db: Db, before: Article | undefined, change: Change): Article {
  const { state, writer, textHash = hashText(state) } = change;
  const standing = { ...(before?.standing ?? NEW_STANDING), ...change.standing };
  if (before?.textHash === textHash && isSame(before.state, state)) return setStanding(db, before, standing);

  const id = before?.id ?? newArticleId();
  const revision = (before?.revision ?? 0) + 1;
  // Random, not counted, so that none is used twice after a restore.
  const version = randomUUID();
  const article = { id, revision, version, textHash, state, standing };

  checkPaths(state);
  const clash = (state.status === "live" || state.status === "scheduled") && findClash(db, state, id);
  if (clash) throw clash;

  const now = Date.now();
  const json = JSON.stringify(state);
  const row = { ...columnsOf(article), updatedAt: now };
  if (before) db.run(db.updateTable("articles").set(row).where("id", "=", id));
  else db.run(insertArticle({ id, ...row }));
  db.run(
    insertRevision({
      articleId: id,
      number: revision,
      version,
      writer,
      createdAt: now,
      textHash,
      state: json,
    }),
  );

  // Its former addresses keep naming it, which is what makes them redirects (rule 11).
  for (const { path } of livePages(before?.state)) db.changes.touch(`path:${path}`);
  for (const { path, lang } of livePages(state)) setAddress(db, path, { articleId: id, lang });
  indexPages(db, id, state, json.length);
  if (state.cover) wantImage(db, state.cover);
  relist(db, id, before?.state, state);
  if (!change.announced && announces(db)) announce(db, changedPaths(before, article));
  db.changes.touch(`article:${id}`);
  return article;
}

export function setStanding(db: Db, before: Article, change: Partial<Standing>): Article {
  const article = { ...before, standing: { ...before.standing, ...change } };
  if (isSame(before.standing, article.standing)) return before;
  db.run(db.updateTable("articles").set(columnsOf(article)).where("id", "=", article.id));
  return article;
}

function columnsOf(article: Article) {
  const { revision, state, standing } = article;
  const languages = pagesOf(state).map(({ lang }) => lang);
  return {
    revision,
    status: state.status,
    type: state.type,
    languages: ` ${languages.join(" ")} `,
    publishAt: state.status === "scheduled" ? Date.parse(state.datePublished) : null,
    source: standing.source,
    unseenEdit: standing.unseenEdit,
    heldByOwner: flag(standing.heldByOwner),
    keptBack: flag(standing.keptBack),
    exportAs: state.status === "live" && !obstacleToExport(article) ? standing.source : null,
    maintenance: standing.maintenance && JSON.stringify(standing.maintenance),
  };
}
