import { type SitemapKind, sitemapPart, sitemapParts } from "../../content/sitemap.ts";
import type { Page } from "../page.ts";
import type { Scene } from "../theme.ts";
import { xmlFile } from "./xml.ts";

export const sitemapPaths = ({ db, settings }: Scene): string[] =>
  sitemapParts(db, settings.language).map(({ kind, part }) => `/sitemap-${kind}-${part}.xml`);

export const sitemapIndex = (scene: Scene): Page =>
  xmlFile(scene, "sitemap-index", "application/xml", { paths: sitemapPaths(scene) });

export function sitemap(scene: Scene, kind: SitemapKind, part: number): Page | undefined {
  const entries = sitemapPart(scene.db, kind, part, scene.settings.language);
  return entries.length > 0 ? xmlFile(scene, "sitemap", "application/xml", { entries }) : undefined;
}
