import type { Attributes } from "sanitize-html";
import { type Copy, headline } from "../content/articles/text.ts";
import { isWebAddress, slugify } from "../content/values/paths.ts";
import { type Rewrites, sanitise } from "../html/sanitise.ts";
import { MEDIA_PATH } from "../media/images.ts";
import { linkTo } from "./link.ts";
import { picture } from "./picture.ts";
import type { PageContext } from "./theme.ts";

/** A copy's sections as a reader gets them: sanitised, and each heading with an id of its own. */
export function shownSections(copy: Copy, rewrites: Rewrites) {
  const uses = new Map<string, number>();
  return copy.sections.map(({ heading, id, bodyHtml }, index) => {
    const html = sanitise(bodyHtml, rewrites);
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
export const scrollable = (html: string): string =>
  html
    .replaceAll("<table", '<div class="table-scroll" tabindex="0"><table')
    .replaceAll("</table>", "</table></div>")
    .replaceAll("<pre", '<pre tabindex="0"');

export const shownSources = (copy: Copy) =>
  copy.sources.map(({ title, url }) => ({ title: title || url, url: isWebAddress(url) ? url : "" }));

/** Asked of an image that we have no copy of. If its address is one of ours, nothing would answer there. */
const isLost = ({ siteUrl }: PageContext, url: string) =>
  [MEDIA_PATH, siteUrl.href(MEDIA_PATH), siteUrl.url(MEDIA_PATH)].some((start) =>
    url.startsWith(`${start}/`),
  );

export function pageRewrites(context: PageContext): Required<Rewrites> {
  return {
    link: (href) => linkTo(context, href),
    image(url): Attributes {
      const copy = picture(context, { url });
      if (!copy) return isLost(context, url) ? { src: "" } : {};
      const { src, srcset, width, height } = copy;
      return {
        src,
        srcset,
        sizes: "(min-width: 46rem) 42rem, 92vw",
        width: String(width),
        height: String(height),
      };
    },
  };
}

/** For a body that is read away from its page, in a feed or as Markdown. */
export function absoluteRewrites(context: PageContext, path: string): Rewrites {
  const absolute = (href: string) => URL.parse(href, context.siteUrl.url(path))?.href ?? href;
  return {
    link: (href) => absolute(linkTo(context, href)),
    image: (url) => ({ src: picture(context, { url })?.url ?? (isLost(context, url) ? "" : absolute(url)) }),
  };
}
