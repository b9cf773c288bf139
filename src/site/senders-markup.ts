// What a sender's own structured data may add to ours.
import type { Replace } from "../content/house-rules/replacements.ts";
import { collapseSpaces, readHtml } from "../html/read.ts";

type Node = Record<string, unknown>;

/**
 * Properties that describe the subject or the kind of text. Schema.org has many ways to name an author, a date, a
 * headline, an address or a publisher, such as `creator` and `sameAs`, so a list of those to refuse would miss some.
 */
const MAY_ADD =
  `about abstract articleSection audience citation contentLocation dependencies description educationalLevel
  genre image isAccessibleForFree keywords license mentions proficiencyLevel spatialCoverage speakable teaches
  temporalCoverage timeRequired video wordCount`.split(/\s+/);

const nodesOfType = (markup: object | null, type: RegExp) =>
  ([markup, (markup as Node | null)?.["@graph"]].flat() as (Node | null | undefined)[]).filter(
    (node): node is Node => type.test(JSON.stringify(node?.["@type"] ?? "")),
  );

/** It points to another of the sender's nodes, and those are not taken. */
const isReference = (value: unknown) => Object.keys(value ?? {}).join() === "@id";

export function sendersAdditions(markup: object | null, replace: Replace): Node {
  const [article] = nodesOfType(markup, /Article|Posting/);
  if (!article) return {};
  const added = MAY_ADD.map((name) => [name, article[name] ?? undefined]).filter(
    ([, value]) => ![value].flat().some(isReference),
  );
  const inWords = (name: string, value: unknown) =>
    typeof value === "string" && !name.startsWith("@") ? replace(value) : value;
  return JSON.parse(JSON.stringify(Object.fromEntries(added)), inWords);
}

export const sendersQuestions = (markup: object | null): string[] =>
  nodesOfType(markup, /FAQPage/)
    .flatMap(({ mainEntity }) => mainEntity as (Node | undefined)[])
    .flatMap((question) => (typeof question?.name === "string" ? question.name : []));

const MOST_QUESTIONS = 200;
const BEFORE_HEADING = /(?=<(?:h[2-6]|summary|dt|\/details|\/dl)[\s>])/;

/**
 * Each question with what follows it in the body, up to the next question or heading. The answers are read from the
 * page, so they follow the owner's edits and say nothing that a reader does not see.
 */
export function answeredInBody(asked: string[], sections: { heading: string; html: string }[]) {
  const questions = [...new Set(asked.slice(0, MOST_QUESTIONS).map(collapseSpaces))].filter(Boolean);
  if (questions.length === 0) return [];
  const passages = sections.flatMap(({ heading, html }) =>
    ` ${html}`
      .split(BEFORE_HEADING)
      .map((part, at) => collapseSpaces(`${at === 0 ? heading : ""} ${readHtml(part).text}`)),
  );
  return questions.flatMap((q) => {
    const passage =
      passages.findLast((text) => text.startsWith(q)) ?? passages.findLast((text) => text.includes(q));
    const after = passage?.slice(passage.indexOf(q) + q.length) ?? "";
    const a = questions.reduce((text, next) => text.split(next, 1)[0]!, after).trim();
    return a ? { q, a } : [];
  });
}
