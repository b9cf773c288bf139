import { existsSync } from "node:fs";
import { DEFAULT_SETTINGS, readSettings, saveSettings, type Settings } from "../content/settings.ts";
import { largestSize } from "../media/images.ts";
import { storeImage } from "../media/store-image.ts";
import { messageOf, Refusal } from "../refusal.ts";
import { printJson, readInput, readText, withDatabase } from "./io.ts";

function settingNamed(name: string): keyof Settings {
  const names = Object.keys(DEFAULT_SETTINGS) as (keyof Settings)[];
  const found = names.find((known) => known.toLowerCase() === name.toLowerCase().replace(/[-_]/g, ""));
  if (!found) throw new Refusal("invalid", `There is no setting "${name}". Choose from ${names.join(", ")}.`);
  return found;
}

export const get = (name: string | undefined) =>
  withDatabase((db) => {
    const value = name ? readSettings(db)[settingNamed(name)] : readSettings(db);
    if (typeof value === "string") console.log(value);
    else printJson(value);
  });

export const set = (given: string, text: string) =>
  withDatabase(async (db) => {
    const name = settingNamed(given);
    const isImageFile = (name === "logo" || name === "icon") && existsSync(text);
    const value = isImageFile
      ? largestSize(await storeImage(db, await readInput(text))).path
      : parsed(name, text === "-" ? await readText("-") : text);
    await db.write(() => saveSettings(db, { [name]: value }));
  });

export const reset = (name: string) =>
  withDatabase(async (db) => {
    await db.write(() => saveSettings(db, { [settingNamed(name)]: undefined }));
  });

function parsed(name: keyof Settings, text: string): unknown {
  try {
    return typeof DEFAULT_SETTINGS[name] === "string" ? text.trimEnd() : JSON.parse(text);
  } catch (error) {
    throw new Refusal(
      "invalid",
      `${name}: must be JSON, such as ${JSON.stringify(DEFAULT_SETTINGS[name])}. ${messageOf(error)}`,
    );
  }
}
