import type { Db } from "../../db/db.ts";
import { inserter, prepared } from "../../db/prepared.ts";
import { Refusal } from "../../refusal.ts";
import { type Article, type ArticleState, findArticle, pagesOf } from "../articles/article.ts";
import { pathProblem } from "../values/paths.ts";

export class PathTaken extends Refusal {
  /** The source of the article that lives there. */
  readonly holder: string;

  constructor(path: string, holder: string) {
    super("path_taken", `Another live article is at ${path}.`);
    this.holder = holder;
  }
}

const selectAddress = prepared((db, { path }: { path: string }) =>
  db.selectFrom("addresses").selectAll().where("path", "=", path),
);

export function findAddress(db: Db, path: string) {
  db.changes.dependOn(`path:${path}`);
  return db.get(selectAddress({ path }));
}

/** The article that is at a path, or was the last to be there. */
export function articleNamedBy(db: Db, path: string): Article | undefined {
  const id = findAddress(db, path)?.articleId;
  return id ? findArticle(db, id) : undefined;
}

const selectHolder = prepared((db, { path }: { path: string }) =>
  db
    .selectFrom("pages")
    .innerJoin("articles", "articles.id", "pages.articleId")
    .select(["articles.id", "source", "size"])
    .where("path", "=", path)
    .where("live", "=", 1),
);

/** The live article whose page is at this very path. */
export function holderOf(db: Db, path: string) {
  db.changes.dependOn(`path:${path}`);
  return db.get(selectHolder({ path }));
}

/** The first of an article's addresses that another live article holds. */
export function findClash(db: Db, state: ArticleState, articleId?: string): PathTaken | undefined {
  for (const { path } of pagesOf(state)) {
    const holder = holderOf(db, path);
    if (holder && holder.id !== articleId) return new PathTaken(path, holder.source);
  }
  return undefined;
}

/** The article's own path if that is free in every language, or else the first free numbered one. */
export function freePath(db: Db, state: ArticleState, articleId?: string): string {
  let path = state.path;
  for (let number = 2; findClash(db, { ...state, path }, articleId); number++)
    path = `${state.path}-${number}`;
  return path;
}

/** A path can be fine by itself, and still too long once a language stands before it. */
export function checkAddresses(state: ArticleState): void {
  for (const { lang, path } of pagesOf(state)) {
    const problem = pathProblem(path);
    if (problem) throw new Refusal("invalid", `path: the address in ${lang} ${problem}`);
  }
}

type Occupant = { articleId?: string; lang?: string; redirectTo?: string | null };

const replaceAddress = inserter("addresses", "replaceInto");

export function setAddress(db: Db, path: string, { articleId, lang, redirectTo }: Occupant): void {
  db.changes.touch(`path:${path}`);
  db.run(
    replaceAddress({
      path,
      articleId: articleId ?? null,
      lang: lang ?? null,
      redirectTo: redirectTo ?? null,
    }),
  );
}
