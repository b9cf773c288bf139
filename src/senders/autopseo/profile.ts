import { listKey } from "../../content/derived/update-lists.ts";
import { categoryNames, listInEachLanguage } from "../../content/derived/read-lists.ts";
import { readSettings } from "../../content/structure/settings.ts";
import { listTypes } from "../../content/structure/content-types.ts";
import type { Db } from "../../db/db.ts";
import { withoutEmpty } from "./command.ts";

export function profile(db: Db) {
  const { language, brandTerms, synonyms, noise, onTopic, offTopic } = readSettings(db);
  const written = listInEachLanguage(db, listKey.home).map(({ lang }) => lang);
  return withoutEmpty({
    types: listTypes(db).map(({ key, name, path }) => ({ key, name, path })),
    languages: [...new Set([language, ...written])].filter(Boolean),
    categories: categoryNames(db),
    rules: withoutEmpty({ brandTerms, synonyms, noise, onTopic, offTopic }),
  });
}
