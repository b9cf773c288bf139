// A page in the real theme, for a text that readers do not get.
import { DomUtils, parseDocument } from "htmlparser2";
import type { Finding } from "../../content/articles/review.ts";
import { MEDIA_PATH } from "../../media/images.ts";
import { siteHeaders } from "../../site/headers.ts";
import type { Page } from "../../site/page.ts";
import { loadTheme, type PageContext } from "../../site/theme.ts";
import type { ScreenRequest } from "../screen.ts";
import { markFindings } from "./mark-findings.ts";

const privateThemes = new WeakMap<PageContext, PageContext>();

/** The site's theme with no script, since one might count the visit and report the private address. */
export function privateTheme({ db, siteUrl, site: { context } }: ScreenRequest): PageContext {
  let theme = privateThemes.get(context);
  if (!theme) {
    const settings = { ...context.settings, analytics: "" };
    theme = loadTheme(db, siteUrl, settings);
    theme.headers = siteHeaders(settings, theme.sources, { runsScripts: false });
    privateThemes.set(context, theme);
  }
  return theme;
}

interface Options {
  /** The article's own pages. Links between them stay within the private version. */
  languages?: { lang: string; path: string }[];
  findings?: (Finding & { number: number })[];
  /** A share link's token, which its reader needs for the images too. */
  token?: string;
}

const IMAGE_ADDRESS = new RegExp(`${MEDIA_PATH}/[0-9a-f]{64}-\\d+\\.webp`, "g");

export function sendPrivatePage(request: ScreenRequest, page: Page, options: Options = {}): undefined {
  const { res, siteUrl, query } = request;
  const { languages = [], findings = [], token } = options;
  const document = parseDocument(page.body);
  const isOurs = (address: string) => address.startsWith(siteUrl.href(MEDIA_PATH));

  for (const { name, attribs } of DomUtils.findAll(() => true, document.children)) {
    for (const [key, value] of Object.entries(attribs))
      if (token && isOurs(value))
        attribs[key] = value.replace(IMAGE_ADDRESS, (path) => `${path}?token=${token}`);
    if (name !== "a" || !attribs.href || attribs.href.startsWith("#")) continue;
    const own = languages.find(({ path }) => siteUrl.href(path) === attribs.href);
    if (own)
      attribs.href = `?${new URLSearchParams({ ...Object.fromEntries(query), lang: own.lang }).toString()}`;
    else Object.assign(attribs, { target: "_blank", rel: "noreferrer" });
  }
  markFindings(document, findings);
  res
    .set({ ...privateTheme(request).headers, "Referrer-Policy": "no-referrer" })
    .send(DomUtils.getOuterHTML(document, { encodeEntities: "utf8" }));
}
