import { z } from "zod";
import { EVERYTHING } from "../db/changes.ts";
import type { Db } from "../db/db.ts";
import { validate } from "../refusal.ts";
import { isTimeZone } from "./dates.ts";
import * as field from "./fields.ts";
import { normalisePath } from "./paths.ts";

const terms = z.array(field.name).max(1000).default([]);

const settingsSchema = z.strictObject({
  name: field.name.default("Postern"),
  description: z.string().max(500).default(""),
  language: field.language.default("en"),
  timeZone: z.string().refine(isTimeZone, "must be a time zone such as Europe/Prague").default("UTC"),

  keepBack: z.boolean().default(false),
  blockedPaths: z
    .array(field.name.transform((rule) => normalisePath(rule).toLowerCase()))
    .max(5000)
    .default([]),
  brandTerms: terms,
  synonyms: z.array(z.array(field.name).min(2, "needs two or more words")).max(1000).default([]),
  noise: terms,
  onTopic: terms,
  offTopic: terms,
});

export type Settings = z.output<typeof settingsSchema>;

const DEFAULTS = settingsSchema.parse({});

export function readSettings(db: Db): Settings {
  const rows = db.all(db.selectFrom("settings").selectAll());
  return { ...DEFAULTS, ...Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])) };
}

export function saveSettings(db: Db, changes: Record<string, unknown>): Settings {
  const settings = validate(settingsSchema, { ...readSettings(db), ...changes });
  for (const name of Object.keys(changes) as (keyof Settings)[]) {
    db.run(db.replaceInto("settings").values({ name, value: JSON.stringify(settings[name]) }));
  }
  db.changes.touch(EVERYTHING);
  return settings;
}
