import { holderOf } from "../content/addresses.ts";
import { normalisePath, slugify } from "../content/paths.ts";
import { type Copy, headline } from "../content/text.ts";
import { type Rewrites, sanitise } from "../html/sanitise.ts";
import type { Scene } from "./theme.ts";

/** A copy's sections as a reader gets them: sanitised, and each heading with an id of its own. */
export function shownSections(copy: Copy, rewrites: Rewrites) {
  const uses = new Map<string, number>();
  return copy.sections.map(({ heading, id, bodyHtml }, index) => {
    const html = scrollable(sanitise(bodyHtml, rewrites));
    const repeatsTitle = index === 0 && heading.trim() === headline(copy).trim();
    if (repeatsTitle || !heading.trim()) return { heading: "", id: "", html };
    const wanted = id?.replace(/\s+/g, "-") || slugify(heading) || "section";
    const use = (uses.get(wanted) ?? 0) + 1;
    uses.set(wanted, use);
    return { heading, id: use === 1 ? wanted : `${wanted}_${use}`, html };
  });
}

/**
 * Lets wide tables and code scroll within the column, by keyboard too. In sanitised HTML a `<` can only
 * open a real tag, so a plain replacement is exact.
 */
const scrollable = (html: string): string =>
  html
    .replaceAll("<table", '<div class="table-scroll" tabindex="0"><table')
    .replaceAll("</table>", "</table></div>")
    .replaceAll("<pre", '<pre tabindex="0"');

/** Under a base path, `/pricing` may mean one of our pages or one of the surrounding site's. */
export function pageRewrites({ db, address }: Scene): Rewrites {
  const isOurs = (href: string) => holderOf(db, normalisePath(href.replace(/[?#].*/s, "")));
  return {
    link: (href) =>
      address.basePath && href.startsWith("/") && isOurs(href) ? address.basePath + href : href,
  };
}
