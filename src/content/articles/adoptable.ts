import { lastSegmentOf } from "../values/paths.ts";
import type { Article } from "./article.ts";

const SLUG = /^[\p{L}\p{M}\p{N}-]+(\/[\p{L}\p{M}\p{N}-]+)*$/u;

export const SLUG_RULE =
  "A slug may hold only letters, digits and hyphens, at most 200, so it cannot end in .html. Move the article to such an address, which leaves a 301 at the old one.";

/** What follows the type's path, or else the last segment, where that is a slug that a platform accepts. */
export function slugOf(path: string, typePath?: string): string | undefined {
  const belowType = typePath && path.startsWith(`${typePath}/`) ? [path.slice(typePath.length + 1)] : [];
  const candidates = [...belowType, lastSegmentOf(path)];
  return candidates.find((slug) => SLUG.test(slug) && Array.from(slug).length <= 200);
}

/** Why a platform cannot be given this article to manage, whatever its status and source. */
export function whyNotAdoptable({ state, ownership }: Article): string | undefined {
  if (ownership.keptBack) return "The site's owner keeps this article back.";
  if (state.standalone) return "This is a standalone page, not an article.";
  if (state.copy.sections.length === 0) return "The article has no body.";
  if (!slugOf(state.path)) return `Its slug is “${lastSegmentOf(state.path)}”. ${SLUG_RULE}`;
  return undefined;
}
