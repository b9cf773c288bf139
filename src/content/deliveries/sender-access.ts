import type { Db } from "../../db/db.ts";
import { articleNamedBy } from "../addresses/addresses.ts";
import { pathMeant } from "../addresses/base-path.ts";
import { whyNotAdoptable } from "../articles/adoptable.ts";
import { type Article, findArticle, LOCAL } from "../articles/article.ts";
import { readSettings } from "../structure/settings.ts";
import { normalisePath } from "../values/paths.ts";
import type { SiteUrl } from "../values/site-url.ts";

/** Why `sender` may not read or adopt this article, if there is a reason. */
export function whyClosedToSender(db: Db, article: Article, sender: string): string | undefined {
  const { source, hiddenByOwner } = article.ownership;
  if (source !== LOCAL && source !== sender) return "Another platform manages this article.";
  if (source === LOCAL && readSettings(db).keepBack)
    return "The site's owner keeps the site's own articles back.";
  const senderWithdrewIt = source === sender && !hiddenByOwner;
  if (article.state.status !== "live" && !senderWithdrewIt) return "The article is not live.";
  return whyNotAdoptable(article);
}

/** One page of a sender's export. Going in the order of ids means that a write meanwhile skips and repeats nothing. */
export function exportableIds(db: Db, sender: string, after: string, limit: number): string[] {
  const sources = readSettings(db).keepBack ? [sender] : [sender, LOCAL];
  const stretchOf = (source: string) =>
    db.all(
      db
        .selectFrom("articles")
        .select("id")
        .where("exportAs", "=", source)
        .where("id", ">", after)
        .orderBy("id")
        .limit(limit),
    );
  return sources
    .flatMap(stretchOf)
    .map(({ id }) => id)
    .sort()
    .slice(0, limit);
}

/** The articles that a sender asks for by path. A former path works too, as does one that the sender took down. */
export function exportableIdsAt(db: Db, siteUrl: SiteUrl, sender: string, paths: string[]): string[] {
  const ids = new Set(
    paths.flatMap((path) => articleNamedBy(db, pathMeant(db, siteUrl, normalisePath(path)))?.id ?? []),
  );
  const mayRead = (article: Article | undefined) => article && !whyClosedToSender(db, article, sender);
  return [...ids].filter((id) => mayRead(findArticle(db, id))).sort();
}
