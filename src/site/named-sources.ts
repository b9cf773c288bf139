// What the owner's own markup and CSS need a browser to load and run. No article's text is ever read here.
import { DomUtils, parseDocument } from "htmlparser2";

/** Stands for a part of a template that is known only when a page is built. */
export const VARIES = "\ue000";

export const noSources = () => ({
  /** Addresses as they were written, by what is loaded from them. */
  scripts: [] as string[],
  stylesheets: [] as string[],
  fonts: [] as string[],
  frames: [] as string[],
  forms: [] as string[],
  manifests: [] as string[],
  /** Code, by whether it is the text of an element or the value of an attribute. */
  inlineScripts: { elements: [] as string[], attributes: [] as string[] },
  inlineStyles: { elements: [] as string[], attributes: [] as string[] },
});

export type Sources = ReturnType<typeof noSources>;

const RUNS = /^(|module|importmap|speculationrules|.*(java|ecma)script)$/i;

/** Every origin in a text. One that leaves out its scheme counts only where it is quoted. */
export const originsIn = (text: string): string[] =>
  text.match(/(?:https?:\/\/|(?<=["'])\/\/)(?:\*\.)?[a-z0-9.-]+(?::\d+)?/gi) ?? [];

export function readMarkup(html: string, sources: Sources): void {
  // Browsers hash inline code after they have normalised its line ends.
  const document = parseDocument(html.replace(/\r\n?/g, "\n"));
  for (const element of DomUtils.findAll(() => true, document.children)) {
    const { name, attribs } = element;
    const { src = "", href = "", rel = "", type = "", action = "" } = attribs;
    if (name === "script" && RUNS.test(type.trim())) {
      const code = DomUtils.textContent(element);
      // A script is often told in an attribute or in its own text where to load more from, or report to.
      sources.scripts.push(src, ...originsIn(JSON.stringify(attribs) + code));
      if (code.trim()) sources.inlineScripts.elements.push(code);
    }
    if (name === "style") {
      sources.inlineStyles.elements.push(DomUtils.textContent(element));
      readCss(DomUtils.textContent(element), sources);
    }
    if (name === "link") listForLink(`${rel} ${attribs.as ?? ""}`, sources)?.push(href);
    if (name === "iframe") sources.frames.push(src);
    if (name === "form") sources.forms.push(action);
    for (const [key, value] of Object.entries(attribs)) {
      if (key === "style") sources.inlineStyles.attributes.push(value);
      if (key.startsWith("on") || (key === "href" && value.startsWith("javascript:")))
        sources.inlineScripts.attributes.push(value);
    }
  }
}

function listForLink(purpose: string, sources: Sources): string[] | undefined {
  if (/style/i.test(purpose)) return sources.stylesheets;
  if (/font/i.test(purpose)) return sources.fonts;
  if (/script|modulepreload/i.test(purpose)) return sources.scripts;
  return /manifest/i.test(purpose) ? sources.manifests : undefined;
}

const withoutComments = (css: string) => css.replace(/\/\*.*?\*\//gs, "");

const importsIn = (css: string) => [
  ...withoutComments(css).matchAll(/@import\s*(?:url\(\s*["']?([^)"']*)["']?\s*\)|["']([^"']*)["'])[^;]*;/gi),
];

/** Browsers ignore an `@import` that follows another rule, as it does once several sheets are joined. */
export const withImportsFirst = (css: string): string =>
  [...importsIn(css).map(([rule]) => rule), css].join("\n");

export function readCss(css: string, sources: Sources): void {
  for (const [, url, quoted] of importsIn(css)) sources.stylesheets.push(url ?? quoted ?? "");
  for (const [face] of withoutComments(css).matchAll(/@font-face\s*{[^}]*/gi))
    for (const [, url = ""] of face.matchAll(/url\(\s*["']?([^)"']*)/gi)) sources.fonts.push(url);
}
