import { obstacleToExport } from "../../content/exportable.ts";
import { Refusal } from "../../refusal.ts";
import type { Saved } from "./save.ts";

export interface Item {
  name: string;
  outcome: "imported" | "unchanged" | "skipped";
  reason?: string;
  path?: string;
  status?: string;
  notes?: string[];
  /** Why AutoPSEO could not adopt it. */
  notAdoptable?: string;
}

export type Result = Omit<Item, "name">;

export function savedAs({ article, changed, notes }: Saved): Result {
  const { path, status } = article.state;
  const notAdoptable = status === "live" ? obstacleToExport(article) : undefined;
  return { outcome: changed ? "imported" : "unchanged", path, status, notes, notAdoptable };
}

/** A refusal skips one item. Any other error stops the import. */
export function skippedFor(error: unknown, path?: string): Result {
  if (!(error instanceof Refusal) || error.code === "unavailable") throw error;
  return { outcome: "skipped", reason: error.details.join("; "), path };
}

export function countsOf(items: Item[]) {
  const count = (outcome: Item["outcome"]) => items.filter((item) => item.outcome === outcome).length;
  return { imported: count("imported"), unchanged: count("unchanged"), skipped: count("skipped") };
}
