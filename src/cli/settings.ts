import { COMMAND_LINE } from "../content/articles/writer.ts";
import { reindexBriefly } from "../content/derived/reindex.ts";
import {
  DEFAULT_SETTINGS,
  readSettings,
  saveSettings,
  type Settings,
} from "../content/structure/settings.ts";
import { isWebAddress } from "../content/values/paths.ts";
import { largestSize, MEDIA_PATH } from "../media/images.ts";
import { storeImage } from "../media/store-image.ts";
import { messageOf, Refusal } from "../refusal.ts";
import { allSenders } from "../senders/added-senders.ts";
import { isObject } from "../senders/payload.ts";
import { printJson, readInput, readText, withExistingSite, withSite } from "./io.ts";
import { senderNamed } from "./send.ts";

function settingNamed(name: string): keyof Settings {
  const names = Object.keys(DEFAULT_SETTINGS) as (keyof Settings)[];
  const found = names.find((known) => known.toLowerCase() === name.toLowerCase().replace(/[-_]/g, ""));
  if (!found) throw new Refusal("invalid", `There is no setting "${name}". Choose from ${names.join(", ")}.`);
  return found;
}

export const get = (name: string | undefined) =>
  withExistingSite((db) => {
    const value = name ? readSettings(db)[settingNamed(name)] : readSettings(db);
    if (typeof value === "string") console.log(value);
    else printJson(value);
  });

export const set = (given: string, text: string) =>
  withSite(async (db) => {
    const name = settingNamed(given);
    const isAddress = text === "" || isWebAddress(text) || text.startsWith(`${MEDIA_PATH}/`);
    const isImageFile = (name === "logo" || name === "icon") && !isAddress;
    const value = isImageFile
      ? largestSize(await storeImage(db, await readInput(text))).path
      : parsed(name, text === "-" ? await readText("-") : text);
    if (["sections", "review", "notices"].includes(name) && isObject(value))
      for (const sender of Object.keys(value)) senderNamed(allSenders(db), sender);
    await db.write(() => saveSettings(db, { [name]: value }, COMMAND_LINE));
    await reindexBriefly(db);
  });

export const reset = (name: string) =>
  withExistingSite(async (db) => {
    await db.write(() => saveSettings(db, { [settingNamed(name)]: undefined }, COMMAND_LINE));
    await reindexBriefly(db);
  });

const EXAMPLES: Partial<Settings> = {
  menu: [{ label: "About", url: "/about" }],
  callToAction: { text: "Like it?", label: "Subscribe", url: "/feed.xml" },
  translations: { de: { name: "Mein Blog", names: { About: "Über uns" } } },
  review: { autopseo: "all" },
  replacements: [{ find: "Old", replace: "New" }],
  linkRules: { "rival.example": "unlink" },
  notices: { outrank: "Written with AI" },
  sections: { outrank: "/news" },
  synonyms: [["cafetière", "French press"]],
};

function parsed(name: keyof Settings, text: string): unknown {
  try {
    return typeof DEFAULT_SETTINGS[name] === "string" ? text.trimEnd() : JSON.parse(text);
  } catch (error) {
    throw new Refusal(
      "invalid",
      `${name}: must be JSON, such as ${JSON.stringify(EXAMPLES[name] ?? (Array.isArray(DEFAULT_SETTINGS[name]) ? ["one", "two"] : true))}. ${messageOf(error)}`,
    );
  }
}
