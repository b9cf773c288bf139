import { escapeAttribute, escapeText } from "entities";
import { FIELDS } from "../content/articles/article-fields.ts";
import { fromMarkdown } from "../html/from-markdown.ts";
import { markdownLine, toMarkdown } from "../html/markdown.ts";
import { isSameHtml } from "../html/same-html.ts";
import { Refusal } from "../refusal.ts";
import { upTo } from "./import/markup/patterns.ts";

/** These comments enclose HTML that Markdown cannot express. Other generators render it as it is. */
const [START, END] = ["<!-- html -->", "<!-- /html -->"];
const VERBATIM = new RegExp(`^${START}\n(${upTo(`\n${END}$`, START)})\n${END}$`, "m");

/** In an export, a backslash between dollar signs is an escape like any other. */
const read = (markdown: string) => fromMarkdown(markdown, { maths: false });

function readsBackAs(markdown: string, html: string): boolean {
  try {
    return isSameHtml(read(markdown), html);
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** The Markdown if it reads back as the same HTML, and otherwise the HTML itself. */
const exactly = (markdown: string, html: string) =>
  !markdown.includes(START) && readsBackAs(markdown, html) ? markdown : `${START}\n${html}\n${END}`;

/** For HTML that has been sanitised. */
export const writeBody = (html: string): string => exactly(toMarkdown(html), html);

export const writeHeading = (heading: string, id: string | undefined): string =>
  exactly(
    `## ${markdownLine(heading).replace(/#$/, "\\#")}${id ? ` {#${id}}` : ""}`,
    `<h2${id ? ` id="${escapeAttribute(id)}"` : ""}>${escapeText(heading)}</h2>`,
  );

export const readOwnMarkdown = (body: string): string =>
  body
    .split(VERBATIM)
    .map((part, index) => (index % 2 ? part : read(part)))
    .join("\n");

const KNOWN_TO_GENERATORS = ["lang", "path", "datePublished", "author", "category", "tags", "cover"];

/** The fields that go under `postern` in the front matter, because other generators have no name for them. */
export const OWN_FIELDS = FIELDS.filter(({ name }) => !KNOWN_TO_GENERATORS.includes(name));
