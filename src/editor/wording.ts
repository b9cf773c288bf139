import type { Status } from "../content/articles/article-fields.ts";

export const STATE_NAMES: Record<Status, string> = {
  live: "Live",
  draft: "Draft",
  scheduled: "Scheduled",
  withdrawn: "Taken down",
};

/** Only the fields whose label is not their own name, spelt out. */
const LABELS = new Map([
  ["accent", "accent colour"],
  ["blockedPaths", "block list"],
  ["bodyHtml", "text"],
  ["copy", "article"],
  ["datePublished", "date"],
  ["faq", "questions"],
  ["h1", "headline"],
  ["lang", "language"],
  ["path", "address"],
  ["status", "state"],
  ["url", "address"],
]);

const labelOf = (step: string) =>
  /^\d+$/.test(step)
    ? `number ${Number(step) + 1}`
    : (LABELS.get(step) ?? step.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));

/** Rewords a validation error for a form: `menu.0.url` becomes "Menu, number 1, address". */
export const inFormWords = (problem: string): string =>
  problem
    .replace(/Too big: expected \w+ to have <=(\d+)/, "may have up to $1")
    .replace("a title or an h1", "a title or a headline")
    .replace(/^[a-z][\w.-]*(?=: )/, (field) =>
      field
        .split(".")
        .map(labelOf)
        .join(", ")
        .replace(/^./, (letter) => letter.toUpperCase()),
    );
