import { createRequire } from "node:module";
import type MarkdownIt from "markdown-it";

let parser: InstanceType<typeof MarkdownIt> | undefined;

function createParser() {
  const require = createRequire(import.meta.url);
  const Parser: typeof MarkdownIt = require("markdown-it");
  return new Parser({ html: true, linkify: true }).use(require("markdown-it-footnote"));
}

/** CommonMark with tables, footnotes and `{#id}` after a heading. HTML passes through, to be sanitised when shown. */
export function fromMarkdown(markdown: string): string {
  const html = (parser ??= createParser()).render(markdown);
  return html.replace(/^<(h[1-6])>(.*) \{#([^\s"<>{}]+)\}<\/\1>$/gm, '<$1 id="$3">$2</$1>');
}
