import { type SitemapKind, sitemapPart, sitemapParts } from "../../content/derived/sitemap.ts";
import type { Page } from "../page.ts";
import type { PageContext } from "../theme.ts";
import { xmlFile } from "./xml.ts";

export function sitemapIndex(context: PageContext): Page {
  const paths = sitemapParts(context).map(({ kind, part }) => `/sitemap-${kind}-${part}.xml`);
  return xmlFile(context, "sitemap-index", "application/xml", { paths });
}

export function sitemap(context: PageContext, kind: SitemapKind, part: number): Page | undefined {
  const entries = sitemapPart(context, kind, part);
  return entries.length > 0 ? xmlFile(context, "sitemap", "application/xml", { entries }) : undefined;
}
