import type { Db } from "../../db/db.ts";
import { type Environment, savedSecrets } from "../../senders/secrets.ts";

/** The two ways to the owner, each with the settings that it needs. All of them are kept as secrets. */
export const CHANNELS = {
  webhook: ["POSTERN_NOTIFY_URL"],
  mail: ["POSTERN_SMTP_URL", "POSTERN_NOTIFY_EMAIL"],
} as const;

export type Channel = keyof typeof CHANNELS;

export const channelNames = Object.keys(CHANNELS) as Channel[];

/** A channel's settings in the order above, or nothing while one is missing. The editor's replace the environment's. */
export function settingsOf(db: Db, env: Environment, channel: Channel): string[] | undefined {
  const saved = savedSecrets(db);
  const values = CHANNELS[channel].map((name) => (saved[name] ?? env[name] ?? "").trim());
  return values.every(Boolean) ? values : undefined;
}

export const hasMessages = (db: Db, env: Environment): boolean =>
  channelNames.some((channel) => settingsOf(db, env, channel));
