import { whyNotAdoptable } from "../../content/articles/adoptable.ts";
import { Refusal } from "../../refusal.ts";
import type { Saved } from "./save.ts";

export interface Item {
  name: string;
  outcome: "imported" | "unchanged" | "skipped";
  reason?: string;
  path?: string;
  status?: string;
  /** Why readers do not get it, or no longer get one of its languages. */
  keptFromReaders?: string[];
  notes?: string[];
  /** What its page lacks, or shows wrongly, compared with the export. */
  losses?: string[];
  /** Why AutoPSEO could not adopt it. */
  notAdoptable?: string;
}

export type Result = Omit<Item, "name">;

export function savedAs({ article, changed, wentDown = [] }: Saved, whyHidden?: string): Result {
  const { path, status } = article.state;
  const notAdoptable = status === "live" ? whyNotAdoptable(article) : undefined;
  const causes = {
    live: [],
    draft: [whyHidden ? `kept as a draft, because ${whyHidden}` : "a draft"],
    scheduled: ["scheduled, and public once its date comes"],
    withdrawn: ["withdrawn, so its address redirects or answers 410"],
  };
  const keptFromReaders = [...wentDown, ...causes[status]];
  return {
    outcome: changed ? "imported" : "unchanged",
    path,
    status,
    keptFromReaders: keptFromReaders.length > 0 ? keptFromReaders : undefined,
    notAdoptable,
  };
}

/** A refusal skips one item. Any other error stops the import. */
export function skippedFor(error: unknown, path?: string): Result {
  if (!(error instanceof Refusal) || error.code === "unavailable") throw error;
  return { outcome: "skipped", reason: error.details.join("; "), path };
}
