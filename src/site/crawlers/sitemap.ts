import { type SitemapKind, sitemapPart, sitemapParts } from "../../content/derived/sitemap.ts";
import type { Page } from "../page.ts";
import type { Scene } from "../theme.ts";
import { xmlFile } from "./xml.ts";

export function sitemapIndex(scene: Scene): Page {
  const paths = sitemapParts(scene.db, scene.settings.language).map(
    ({ kind, part }) => `/sitemap-${kind}-${part}.xml`,
  );
  return xmlFile(scene, "sitemap-index", "application/xml", { paths });
}

export function sitemap(scene: Scene, kind: SitemapKind, part: number): Page | undefined {
  const entries = sitemapPart(scene.db, kind, part, scene.settings.language);
  return entries.length > 0 ? xmlFile(scene, "sitemap", "application/xml", { entries }) : undefined;
}
