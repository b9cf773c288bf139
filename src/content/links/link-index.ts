// The index of what articles link to, in their published and their newest texts.
import type { Db } from "../../db/db.ts";
import { inserter, prepared } from "../../db/prepared.ts";
import type { Tables } from "../../db/tables.ts";
import { type Article, type ArticleState, pathIn, shownState } from "../articles/article.ts";
import { readBodies } from "../articles/plain-text.ts";
import { copiesOf } from "../articles/text.ts";
import { hostOf } from "../house-rules/link-rules.ts";
import { isWebAddress } from "../values/paths.ts";

/** With its labels the other way round, a host sorts just before its subdomains. */
export const keyOfHost = (host: string): string => `${host.split(".").reverse().join(".")}.`;
export const hostOfKey = (key: string): string => key.split(".").reverse().slice(1).join(".");

/** Stands for the site's own address while a relative link is resolved. */
const HERE = "https://here.invalid";

/** Where a link on the page at `pagePath` leads: to a web address, or to a path, whose host is empty. */
function targetOf(written: string, pagePath: string): { host: string; url: string } | undefined {
  const url = written.startsWith("#") ? null : URL.parse(written, HERE + pagePath);
  if (url?.origin === HERE) return { host: "", url: url.pathname };
  const host = url && hostOf(url.href);
  return host ? { host, url: url.href.split("#", 1)[0]! } : undefined;
}

function linksOf(state: ArticleState) {
  return copiesOf(state).flatMap(([lang, copy]) => {
    const path = pathIn(lang, state);
    const sources = copy.sources.map(({ url }) => url).filter(isWebAddress);
    const written = new Set([...readBodies(copy).flatMap(({ links }) => links), ...sources]);
    return [...written].flatMap((href) => targetOf(href, path) ?? []);
  });
}

const selectLinks = prepared((db, { articleId }: { articleId: string }) =>
  db.selectFrom("articleLinks").selectAll().where("articleId", "=", articleId),
);
const insertLink = inserter("articleLinks");
const deleteLink = prepared((db, link: Tables["articleLinks"]) =>
  db
    .deleteFrom("articleLinks")
    .where("hostKey", "=", link.hostKey)
    .where("url", "=", link.url)
    .where("articleId", "=", link.articleId),
);

/** Writes only the difference, since most updates keep their links. */
export function recordLinks(db: Db, article: Article): void {
  const articleId = article.id;
  const links = [...new Set([shownState(article), article.state])].flatMap(linksOf);
  const added = new Map(links.map(({ url, host }) => [url, host]));
  for (const known of db.all(selectLinks({ articleId })))
    if (!added.delete(known.url)) db.run(deleteLink(known));
  for (const [url, host] of added) db.run(insertLink({ hostKey: host && keyOfHost(host), url, articleId }));
}

/** A query of the ids of the articles that link to a host or one of its subdomains. An id may come more than once. */
export function articlesLinkingTo(db: Db, host: string) {
  const key = keyOfHost(hostOf(host) ?? hostOf(`//${host}`) ?? host);
  // A slash is the character that follows the full stop.
  return db
    .selectFrom("articleLinks")
    .select("articleId")
    .where("hostKey", ">=", key)
    .where("hostKey", "<", `${key.slice(0, -1)}/`);
}
