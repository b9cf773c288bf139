import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type nunjucks from "nunjucks";
import type { Settings } from "../content/structure/settings.ts";
import { noSources, originsIn, readCss, readMarkup, type Sources, VARIES } from "./named-sources.ts";

/** A raw block or a statement, with the white space that Nunjucks trims around it; a comment; an expression. */
const TEMPLATE_SYNTAX = /(?:^[ \t]*)?{%(?:-? *raw\b.*?endraw *-?|.*?)%}(?:\r?\n)?|{#.*?#}|{{.*?}}/gms;

/**
 * What the owner's templates, stylesheet and analytics snippet name. The files are read and not the pages that they
 * make, so nothing that an article says can widen the policy.
 */
export function sourcesOfTheme(
  folder: string,
  templates: nunjucks.Environment,
  css: string,
  { analytics, accent }: Settings,
): Sources {
  const valueOf = (syntax: string) => {
    try {
      return templates.renderString(syntax, { site: { accent } }) || (syntax.startsWith("{#") ? "" : VARIES);
    } catch {
      // A statement or an expression that needs a page. The spaces keep it out of the name of an attribute.
      return ` ${VARIES} `;
    }
  };
  const sources = noSources();
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  for (const file of files.filter(
    (entry) => !entry.isDirectory() && /^[^.].*\.(njk|html|svg)$/.test(entry.name),
  ))
    readMarkup(
      readFileSync(join(file.parentPath, file.name), "utf8").replace(TEMPLATE_SYNTAX, valueOf),
      sources,
    );
  readCss(css, sources);
  readMarkup(analytics, sources);
  // An origin counts anywhere in the snippet, even in a comment.
  sources.scripts.push(...originsIn(analytics));
  return sources;
}

/** The inline scripts that differ from page to page. They stay blocked, since an article's words could be in them. */
export const blockedScripts = ({ inlineScripts: { elements, attributes } }: Sources): string[] =>
  [...elements, ...attributes]
    .filter((code) => code.includes(VARIES))
    .map((code) => code.trim().replaceAll(VARIES, "…"));
