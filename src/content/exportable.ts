import type { Article } from "./article.ts";

const SLUG = /^[\p{L}\p{M}\p{N}-]+(\/[\p{L}\p{M}\p{N}-]+)*$/u;

/** What follows the type's path, or else the last segment, where that is a slug that a platform accepts. */
export function slugOf(path: string, typePath?: string): string | undefined {
  const belowType = typePath && path.startsWith(`${typePath}/`) ? [path.slice(typePath.length + 1)] : [];
  const candidates = [...belowType, path.slice(path.lastIndexOf("/") + 1)];
  return candidates.find((slug) => SLUG.test(slug) && Array.from(slug).length <= 200);
}

/** Why a platform cannot be given this article to manage, whatever its status and source. */
export function obstacleToExport({ state, standing }: Article): string | undefined {
  if (standing.keptBack) return "The site's owner keeps this article back.";
  if (state.standalone) return "This is a standalone page, not an article.";
  if (state.copy.sections.length === 0) return "The article has no body.";
  if (!slugOf(state.path))
    return "Its slug may hold only letters, digits and hyphens, and at most 200 of them.";
  return undefined;
}
