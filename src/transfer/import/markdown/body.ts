import { escapeAttribute, escapeText } from "entities";
import { videoFrame } from "../../../html/embeds.ts";
import { fromMarkdown } from "../../../html/from-markdown.ts";
import { shortcodeArguments } from "../shortcode-arguments.ts";

/** Postern's export puts these around what Markdown cannot say. Other generators show what is between them as HTML. */
export const VERBATIM = { start: "<!-- html -->", end: "<!-- /html -->" };

export interface Site {
  /** The address of the post in another file, by that file's name or path. */
  pathOf(name: string): string | undefined;
}

const RAW = /\{%-?\s*raw\s*-?%\}(.*?)\{%-?\s*endraw\s*-?%\}/s;
const HIGHLIGHT =
  /\{(?:%-?|\{<)\s*highlight\s+"?([\w+#-]+)[^}]*\}\}?\n?(.*?)\n?\{(?:%-?\s*end|\{<\s*\/\s*)highlight\s*(?:-?%|>\})\}/gs;
const TAG =
  /^(`{3,}|~{3,})[^]*?^\1|`[^`\n]+`|\{\{[<%]\s*(.{1,500}?)\s*[>%]\}\}|\{\{-?\s*(.{1,500}?)\s*-?\}\}|\{%-?\s*(.{1,500}?)\s*-?%\}/gm;

/** A body written for Hugo or Jekyll, with their common tags carried out and the rest reported. */
function withTagsCarriedOut(body: string, site: Site, notes: string[]): string {
  const carryOut = (text: string) =>
    text
      .replace(HIGHLIGHT, (_, language: string, code: string) => `\n\`\`\`\`${language}\n${code}\n\`\`\`\`\n`)
      .replace(
        /(\{\{[<%])\/\*(.*?)\*\/([>%]\}\})|^\{:.*\}$|<!--\s*more\s*-->/gm,
        (_, open?: string, tag?: string, close?: string) => (open ? `${open}\u200b${tag}${close}` : ""),
      )
      .replace(TAG, (whole, _fence, shortcode?: string, output?: string, statement?: string) => {
        const tag = shortcode ?? output ?? statement;
        if (!tag || tag.startsWith("\u200b")) return whole.replaceAll("\u200b", "");
        const converted = shortcode ? hugo(tag, site) : liquid(tag, site);
        if (converted === undefined) notes.push(`the tag ${whole.slice(0, 60)} was left as text`);
        return converted ?? escapeText(whole);
      });
  return body
    .split(RAW)
    .map((text, index) => (index % 2 ? text.replace(/^\n|\n$/g, "") : carryOut(text)))
    .join("");
}

function hugo(tag: string, site: Site): string | undefined {
  const given = shortcodeArguments(tag);
  const [name = "", first = given.id ?? ""] = [given[0], given[1]];
  if (name.startsWith("youtube")) return videoFrame(`https://youtu.be/${first}`);
  if (name.startsWith("vimeo")) return videoFrame(`https://vimeo.com/${first}`);
  if (name === "ref" || name === "relref") return site.pathOf(first);
  if (name !== "figure" || !given.src) return undefined;
  const caption = given.caption ?? given.title;
  return `<figure><img src="${escapeAttribute(given.src)}" alt="${escapeAttribute(given.alt ?? "")}">${caption ? `<figcaption>${escapeText(caption)}</figcaption>` : ""}</figure>`;
}

function liquid(tag: string, site: Site): string | undefined {
  if (/^site\.(baseurl|url)$/.test(tag)) return "";
  const [, linked] = /^(?:post_url|link)\s+(\S+)$/.exec(tag) ?? [];
  return linked
    ? site.pathOf(linked)
    : /^["']([^"']*)["']\s*\|\s*(?:relative_url|absolute_url|prepend:\s*site\.baseurl)$/.exec(tag)?.[1];
}

export function convertBody(body: string, site: Site, notes: string[], isOurs: boolean): string {
  if (!isOurs) return fromMarkdown(withTagsCarriedOut(body, site, notes));
  const parts = body.split(new RegExp(`^${VERBATIM.start}\n([^]*?)\n${VERBATIM.end}$`, "m"));
  return parts.map((part, index) => (index % 2 ? part : fromMarkdown(part))).join("\n");
}
