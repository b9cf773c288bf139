import type { Db } from "../../db/db.ts";
import { notePublicChange } from "../../jobs/rebuild.ts";
import { Refusal } from "../../refusal.ts";
import type { SiteUrl } from "../values/site-url.ts";
import { touchAddress } from "./addresses.ts";
import { follow } from "./resolve.ts";

/** The redirects and 410s that belong to no article. */
export const listRedirects = (db: Db, after: string, limit: number) =>
  db.all(
    db
      .selectFrom("addresses")
      .select(["path", "redirectTo", "hidesList"])
      .where("articleId", "is", null)
      .where("path", ">", after)
      .orderBy("path")
      .limit(limit),
  );

/** Why `from` cannot redirect to `target`, if there is a reason. With no target it answers 410, which is fine. */
export function targetProblem(siteUrl: SiteUrl, from: string, target: string | null): string | undefined {
  if (!target) return undefined;
  if (target.length > 4000) return "A redirect's target may have up to 4,000 characters.";
  const found = follow(siteUrl, target);
  if (found.kind === "gone") return "A redirect leads to a path, such as /guides, or to a web address.";
  return found.kind === "moved" && found.path === from ? "A redirect cannot lead to itself." : undefined;
}

export function checkTarget(siteUrl: SiteUrl, from: string, target: string | null): void {
  const problem = targetProblem(siteUrl, from, target);
  if (problem) throw new Refusal("invalid", problem);
}

export function removeRedirect(db: Db, path: string): void {
  db.run(db.deleteFrom("addresses").where("path", "=", path).where("articleId", "is", null));
  touchAddress(db, path);
  db.changes.touch("lists");
  notePublicChange(db);
}
