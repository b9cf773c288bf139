import { canonicalLanguage } from "./fields.ts";

const LETTERS = "abcdefghijklmnopqrstuvwxyz".split("");
/** Offered beside the languages that have a code of two letters. Any other can be given by its code. */
const VARIANTS = "en-GB en-US es-MX fil fr-CA pt-BR pt-PT zh-Hans zh-Hant".split(" ");

// Both are made on first use, which keeps them out of the server's start.
let inEnglish: Intl.DisplayNames | undefined;
let codesByName: Map<string, string> | undefined;

const englishName = (code: string) =>
  (inEnglish ??= new Intl.DisplayNames("en", { type: "language", fallback: "none" })).of(code);

function languages(): Map<string, string> {
  codesByName ??= new Map(
    [...LETTERS.flatMap((first) => LETTERS.map((second) => first + second)), ...VARIANTS]
      .filter((code) => englishName(code) && Intl.getCanonicalLocales(code)[0] === code)
      .map((code) => [englishName(code)!, code]),
  );
  return codesByName;
}

export const languageNames = (): string[] => [...languages().keys()].sort();

/** The language's English name, if `typedLanguage` reads that back, and otherwise its code. */
export const nameOrCode = (code: string): string =>
  [...languages()].find(([, known]) => known === code)?.[0] ?? code;

/** "French", "français" and "FR" all mean `fr`. Nothing comes back for what is neither a name nor a code. */
export function typedLanguage(text: string): string | undefined {
  if (/^[a-z]{2}([_-]|$)/i.test(text)) return canonicalLanguage(text);
  const isTyped = (name = "") => name.localeCompare(text, "en", { sensitivity: "base" }) === 0;
  const ownName = (code: string) => new Intl.DisplayNames(code, { type: "language" }).of(code);
  const known = [...languages()];
  return (
    known.find(([name]) => isTyped(name))?.[1] ??
    canonicalLanguage(text) ??
    known.find(([, code]) => isTyped(ownName(code)))?.[1]
  );
}

/** What is wrong with a well-formed code such as `cz`, which names a country and no language. */
export function languageProblem(code: string): string | undefined {
  const [letters = ""] = code.split("-");
  if (letters.length !== 2 || englishName(letters)) return undefined;
  const isCountry = new Intl.DisplayNames("en", { type: "region", fallback: "none" }).of(
    letters.toUpperCase(),
  );
  const { language } = new Intl.Locale(`und-${letters}`).maximize();
  const hint = isCountry ? ` Did you mean ${englishName(language)}, which is ${language}?` : "";
  return `“${code}” is not a language code.${hint}`;
}
