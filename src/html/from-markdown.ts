import { createRequire } from "node:module";
import type MarkdownIt from "markdown-it";
import { Refusal } from "../refusal.ts";
import { MOST_ELEMENTS } from "./limits.ts";
import { keepMaths } from "./maths.ts";

type Parser = InstanceType<typeof MarkdownIt>;

/** The parser keeps a record of each line and each token. An element takes up to five tokens. */
const MOST_LINES = 3 * MOST_ELEMENTS;
const MOST_TOKENS = 4 * MOST_ELEMENTS;
/** The footnote plugin copies every token once for each footnote. */
const MOST_FOOTNOTES = 2000;

const tooLarge = () => new Refusal("invalid", "The Markdown has too many lines or elements for one article.");

const parsers: { withMaths?: Parser; plain?: Parser } = {};
let tokens = 0;

/** Stops the parser as soon as its tokens outgrow the limit. */
function limitTokens({ block, inline }: Parser): void {
  block.State = class extends block.State {
    override push(...token: Parameters<InstanceType<Parser["block"]["State"]>["push"]>) {
      if (++tokens > MOST_TOKENS) throw tooLarge();
      return super.push(...token);
    }
  };
  inline.State = class extends inline.State {
    override push(...token: Parameters<InstanceType<Parser["inline"]["State"]>["push"]>) {
      if (++tokens > MOST_TOKENS) throw tooLarge();
      return super.push(...token);
    }
  };
}

function limitFootnotes({ core, inline }: Parser): void {
  // From each `[^`, the plugin would search the rest of the line for the end of the label.
  const endlessLabel = /\[\^[^ \n\]]{200}/y;
  inline.ruler.before("footnote_ref", "endless_label", (state, silent) => {
    endlessLabel.lastIndex = state.pos;
    if (!endlessLabel.test(state.src)) return false;
    if (!silent) state.pending += "[";
    state.pos++;
    return true;
  });
  core.ruler.before("footnote_tail", "count_footnotes", ({ env }) => {
    const { footnotes } = env as { footnotes?: { list?: unknown[] } };
    if ((footnotes?.list?.length ?? 0) > MOST_FOOTNOTES)
      throw new Refusal("invalid", "The Markdown has over 2,000 footnotes.");
  });
}

function createParser() {
  const require = createRequire(import.meta.url);
  const Markdown: typeof MarkdownIt = require("markdown-it");
  return new Markdown({ html: true, linkify: true })
    .use(require("markdown-it-footnote"))
    .use(limitTokens)
    .use(limitFootnotes);
}

const hasOver = (most: number, pattern: RegExp, text: string) =>
  text.split(pattern, most + 2).length > most + 1;

/**
 * CommonMark with tables, footnotes, formulas and `{#id}` after a heading. HTML passes through, to be sanitised
 * when shown.
 * Throws a `Refusal` for Markdown that is too large to parse.
 */
export function fromMarkdown(markdown: string, { maths = true } = {}): string {
  // Bare addresses become links in a later pass, whose tokens are not counted.
  if (hasOver(MOST_LINES, /\r\n?|\n/, markdown) || hasOver(MOST_ELEMENTS, /@|\/\//, markdown))
    throw tooLarge();
  tokens = 0;
  const parser = maths
    ? (parsers.withMaths ??= createParser().use(keepMaths))
    : (parsers.plain ??= createParser());
  const html = parser.render(markdown);
  return html.replace(/^<(h[1-6])>(.*) \{#([^\s"<>{}]+)\}<\/\1>$/gm, '<$1 id="$3">$2</$1>');
}
