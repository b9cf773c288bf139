import { findAddress, setAddress } from "../../content/addresses.ts";
import {
  type Article,
  type ArticleState,
  findArticle,
  LOCAL,
  pagesOf,
  pathIn,
} from "../../content/article.ts";
import { locateArticle } from "../../content/list-articles.ts";
import { normalisePath, pathProblem } from "../../content/paths.ts";
import { store } from "../../content/store.ts";
import { hashText } from "../../content/text.ts";
import type { Db } from "../../db/db.ts";
import { Refusal } from "../../refusal.ts";

export interface Prepared {
  key: string;
  translationKeys: string[];
  fingerprint: string;
  state: ArticleState;
  /** The old addresses of each language. */
  aliases: [path: string, lang: string][];
}

export const addressTaken = () => new Refusal("path_taken", "another article has, or had, its address");

/** An article that has never moved is elsewhere only by an imported alias, which gives way to a post. */
const hasLivedAt = (path: string, { state, revision }: Article) =>
  revision > 1 || pagesOf(state).some((page) => page.path === path);

/** Makes no duplicate, and overwrites nothing that was written since an earlier import. */
export function saveImported(
  db: Db,
  { key, translationKeys, fingerprint, state, aliases }: Prepared,
): { article: Article; changed: boolean } {
  // A translation may have come in by itself, before its original was in the export.
  const earlier = [key, ...translationKeys]
    .map((one) => db.get(db.selectFrom("imports").selectAll().where("key", "=", one)))
    .find(Boolean);
  const before = earlier && findArticle(db, earlier.articleId);
  if (before && earlier.fingerprint === fingerprint) return { article: before, changed: false };
  if (before && (before.version !== earlier.version || before.standing.source !== LOCAL)) {
    throw new Refusal("stale", "it has been changed or adopted here since it was imported");
  }
  const textHash = hashText(state);
  const occupant = before ? undefined : locateArticle(db, state.path);
  if (occupant?.textHash === textHash) return { article: occupant, changed: false };
  if (
    occupant &&
    occupant.state.status !== "draft" &&
    state.status !== "draft" &&
    hasLivedAt(state.path, occupant)
  )
    throw addressTaken();

  const standing = { unseenEdit: (before?.revision ?? 0) + 1, heldByOwner: state.status !== "live" };
  const article = store(db, before, { state, standing, textHash, writer: "import" });
  db.run(
    db.replaceInto("imports").values({ key, articleId: article.id, version: article.version, fingerprint }),
  );
  if (earlier && earlier.key !== key) db.run(db.deleteFrom("imports").where("key", "=", earlier.key));
  for (const [path, lang] of aliases) {
    if (state.status !== "live" || path !== pathIn(lang, state))
      claim(db, path, { articleId: article.id, lang });
  }
  return { article, changed: article.version !== before?.version };
}

/** An old address is taken only if nothing has it yet. */
export function claim(db: Db, address: string, occupant: Parameters<typeof setAddress>[2]): void {
  const path = normalisePath(address);
  const isUsable = /^\/\?p=\d+$/.test(path) || !pathProblem(path);
  if (isUsable && path !== occupant.redirectTo && !findAddress(db, path)) setAddress(db, path, occupant);
}
