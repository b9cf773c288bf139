import { hash } from "node:crypto";
import { readSettings, saveSettings } from "../content/structure/settings.ts";
import type { Db } from "../db/db.ts";
import { Refusal } from "../refusal.ts";
import type { Fields } from "./screen.ts";

export const settingsVersion = (db: Db): string => hash("sha256", JSON.stringify(readSettings(db)));

/** Settings have no history, so a form from an old tab replaces them only at the second asking. */
export function saveSettingsForm(db: Db, form: Fields, changes: Record<string, unknown>): void {
  if (form.has("version") && form.text("version") !== settingsVersion(db)) {
    throw new Refusal(
      "stale",
      "The settings have changed since you opened this page. Nothing was saved; save again to replace them with these.",
    );
  }
  saveSettings(db, changes);
}
