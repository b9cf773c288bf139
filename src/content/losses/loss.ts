import type { Tables } from "../../db/tables.ts";

/** Each way in which a page can fall short of its source, as the owner is told of it. */
const MESSAGES = {
  words: (words) => `Words are missing: “${words}”`,
  link: (address) => `The link to ${address} is missing.`,
  picture: (address) => `The picture ${address} is missing.`,
  pictureFile: (address) => `The picture ${address} was not found, so it will not load.`,
  embed: (address) => `The embed from ${address} is missing.`,
  embedAsLink: (address) => `The embed from ${address} shows only as a link.`,
  script: (address) =>
    `${address ? `The script ${address}` : "A script"} does not run, so what it showed is missing.`,
  form: (address) => `${address ? `The form that went to ${address}` : "A form"} is missing.`,
  element: (name) => `A drawing or formula in <${name}> does not show as one.`,
  block: (name) =>
    name === "block"
      ? "A reusable block is missing."
      : `The block ${name}, which WordPress filled in, is missing.`,
  templateCode: (code) => `Template code shows as text: ${code}`,
  deadLink: (address) => `The link to ${address} leads nowhere.`,
} satisfies Record<Loss["kind"], (what: string) => string>;

export interface Loss {
  lang: string;
  kind: Tables["losses"]["kind"];
  /** The words, the address or the name. */
  what: string;
}

/** A loss in a text whose language does not matter yet. */
export type Found = Omit<Loss, "lang">;

export const each = (kind: Loss["kind"], all: Iterable<string>): Found[] =>
  Array.from(new Set(all), (what) => ({ kind, what }));

export const keyOf = ({ lang, kind, what }: Loss): string => `${lang} ${kind} ${what}`;

export const distinct = <One extends Loss>(losses: One[]): One[] => [
  ...new Map(losses.map((loss) => [keyOf(loss), loss])).values(),
];

export const describeLoss = ({ kind, what }: Found): string =>
  MESSAGES[kind](what.length > 200 ? `${what.slice(0, 200).toWellFormed()}…` : what);
