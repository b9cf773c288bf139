import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { SiteUrl } from "../../src/content/values/site-url.ts";
import { importFrom } from "../../src/transfer/import/run.ts";
import { scratchFolder } from "./site.ts";

export const OLD = "https://old.example";

export function item({
  id,
  content = "Text.",
  link = `${OLD}/2020/post-${id}/`,
  meta = {},
  terms = [],
  title = `Post ${id}`,
  ...fields
}) {
  const all = {
    post_id: id,
    post_name: `post-${id}`,
    post_type: "post",
    status: "publish",
    post_date: "2020-12-31 23:30:00",
    post_date_gmt: "2021-01-01 07:30:00",
    ...fields,
  };
  return `<item><title>${title}</title><link>${link}</link><dc:creator>ed</dc:creator><content:encoded><![CDATA[${content}]]></content:encoded>
    ${Object.entries(all)
      .map(([name, value]) => `<wp:${name}>${value}</wp:${name}>`)
      .join("")}
    ${terms.map(([domain, nicename, name]) => `<category domain="${domain}" nicename="${nicename}"><![CDATA[${name}]]></category>`).join("")}
    ${Object.entries(meta)
      .map(
        ([key, value]) =>
          `<wp:postmeta><wp:meta_key>${key}</wp:meta_key><wp:meta_value>${String(value)}</wp:meta_value></wp:postmeta>`,
      )
      .join("")}</item>`;
}

export const wxr = (...items) => `<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:wp="http://wordpress.org/export/1.2/"><channel><title>Old &amp; Good</title><language>en-US</language>
<wp:base_blog_url>${OLD}</wp:base_blog_url>
<wp:author><wp:author_login>ed</wp:author_login><wp:author_display_name>The Editor</wp:author_display_name></wp:author>
${items.join("\n")}</channel></rss>`;

export function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const fileWith = (content) => join(folderWith({ export: content }), "export");

export const importInto = (site, path, options = {}) =>
  importFrom(site.db, path, { siteUrl: new SiteUrl("https://example.com"), ...options });

export const bodyOf = (site, path) =>
  site
    .stored(path)
    .copy.sections.map(({ bodyHtml }) => bodyHtml)
    .join("");
