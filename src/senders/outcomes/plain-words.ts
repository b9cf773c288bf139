// A sender is told of a refusal in the names of its own fields. The owner is told in these words.
import type { Problem, Reply } from "../sender.ts";

const FIELDS: [RegExp, string][] = [
  [/^(path|slug)$/, "The address"],
  [/^(body|bodyHtml|html|htmlContent|markdown|content(_\w+)?)$/, "The text"],
  [/^sections$/, "The list of sections"],
  [/^(article|data)$/, "The article"],
  [/^copy$/, "The article's wording"],
  [/^title$/, "The title"],
  [/^h1$/, "The headline"],
  [/^id$/, "The id"],
  [/^(lang|language|languageCode)$/, "The language"],
  [/^(occurredAt|timestamp)$/, "The time of sending"],
  [/^event(_type)?$/, "The kind of event"],
];

const FORMS: Record<string, string> = {
  string: "plain text",
  array: "a list",
  object: "a group of fields",
  record: "a group of fields",
  number: "a number",
  int: "a whole number",
  boolean: "yes or no",
};

function nameOf(field: string): string {
  const last = field.split(".").findLast((step) => !/^\d+$/.test(step)) ?? field;
  const name = FIELDS.find(([pattern]) => pattern.test(last))?.[1] ?? `The field “${last}”`;
  const [section, lang] = [/sections\.(\d+)/.exec(field)?.[1], /translations\.([^.]+)/.exec(field)?.[1]];
  const place =
    section && (last === "sections" ? `Section ${+section + 1}` : `${name} of section ${+section + 1}`);
  return (place ?? name) + (lang ? ` in the translation “${lang}”` : "");
}

const plainFault = (fault: string): string =>
  fault
    .replace(
      /^Invalid input: expected (\w+), received (\w+)/,
      (_, wanted: string, got: string) =>
        `came as ${FORMS[got] ?? got}, but must be ${FORMS[wanted] ?? wanted}`,
    )
    .replace(/^Too big: expected \w+ to (?:have|be) <=?(\d+)/, "is over the limit of $1")
    .replace(/^Too small: .*/, "is empty or too short")
    .replace(/^Invalid .*/, "is not in a form that Postern can read");

/** "article.path: is reserved by Postern" becomes "The address is reserved by Postern." */
function inPlainWords(detail: string): string {
  const [, field, fault] = /^([a-z][\w.-]*): (.+?)\.?$/s.exec(detail) ?? [];
  if (!field || !fault) return detail;
  const said = plainFault(fault);
  const isPredicate = /^(is|came|must|has|needs|may|cannot) /.test(said);
  return `${nameOf(field)}${isPredicate ? "" : " cannot be used:"} ${said}.`;
}

export const causesOf = ({ details }: Problem): string[] => [...new Set(details.map(inPlainWords))];

/** Rewords the cause, which each such sentence gives in brackets. */
export const dropsOf = ({ dropped = [] }: Reply): string[] =>
  dropped.map((sentence) => sentence.replace(/(?<= \().*(?=\)\.$)/, plainFault));

export function adviceOn({ code }: Problem, platform: string): string {
  switch (code) {
    case "path_taken":
      return `Free the address here and try again, or give the article another address in ${platform}.`;
    case "not_allowed":
      return `If the address is on your block list or taken, free it and try again. Otherwise change it in ${platform}.`;
    case "unmapped":
      return `Save ${platform}'s fields under Connections, then try again. If it was only a test, discard it.`;
    case "in_use":
      return "Move or take down the articles below it, then try again.";
    case "unavailable":
      return `${platform} may send it again by itself. If it does not, try again once the cause is gone.`;
    case "bad_json":
    case "unknown_event":
      return `Check that ${platform} sends to its own webhook address. If it does, try again after updating Postern.`;
    default:
      return `Correct the article in ${platform} and send it again. If the cause is a setting here, change that and try again.`;
  }
}
