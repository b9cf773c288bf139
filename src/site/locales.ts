import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import * as z from "zod";
import { messageOf, Refusal } from "../refusal.ts";

const messageFile = z.record(z.string(), z.string());

/** What the theme needs in order to speak one language. */
export interface Locale {
  lang: string;
  dir: "ltr" | "rtl";
  /** As Open Graph writes it: `cs_CZ`. */
  locale: string;
  /** The language's name for itself. */
  name: string;
  /** One of the theme's own phrases, with each `{placeholder}` filled in. */
  t(this: void, key: string, values?: Record<string, unknown>): string;
  formatDay(day: string): string;
}

const RIGHT_TO_LEFT = ["Arab", "Hebr", "Thaa", "Syrc", "Nkoo", "Adlm"];

/** `folders` are searched in order: `pt-BR` falls back to `pt`, and then to English. */
export function loadLocales(folders: string[]): (lang: string) => Locale {
  const cache = new LRUCache<string, Locale>({ max: 200, memoMethod: (lang) => readLocale(lang, folders) });
  return (lang) => cache.memo(lang);
}

function readLocale(lang: string, folders: string[]): Locale {
  const locale = new Intl.Locale(lang).maximize();
  const files = [lang, locale.language, "en"].flatMap((name) =>
    folders.map((folder) => join(folder, `${name}.json`)),
  );
  const messages: Record<string, string> = Object.assign(
    {},
    ...files.filter(existsSync).map(readMessages).reverse(),
  );
  // The fallback keeps an unknown language from taking the server's own.
  const locales = [lang, "en"];
  const days = new Intl.DateTimeFormat(locales, { dateStyle: "long", timeZone: "UTC" });
  const name = new Intl.DisplayNames(locales, { type: "language" }).of(lang) ?? lang;
  return {
    lang,
    locale: [locale.language, locale.region].filter(Boolean).join("_"),
    dir: RIGHT_TO_LEFT.includes(locale.script ?? "") ? "rtl" : "ltr",
    name: name.charAt(0).toLocaleUpperCase(lang) + name.slice(1),
    t: (key, values = {}) =>
      (messages[key] ?? key).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name])),
    formatDay: (day) => days.format(new Date(day)),
  };
}

function readMessages(file: string): Record<string, string> {
  try {
    return messageFile.parse(JSON.parse(new TextDecoder().decode(readFileSync(file))));
  } catch (error) {
    throw new Refusal("invalid", `${file} must be a JSON object of strings: ${messageOf(error)}`);
  }
}
