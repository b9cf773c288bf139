import { audit, type Writer } from "../db/audit-log.ts";
import type { Db } from "../db/db.ts";
import type { SecretsOf, Sender } from "./sender.ts";

export type Environment = Record<string, string | undefined>;

export function secretsOf(sender: Sender, values: Environment): SecretsOf {
  return (setting) => {
    const value = values[setting] ?? "";
    const commaSeparated = sender.secrets.find((secret) => secret.setting === setting)?.commaSeparated;
    return (commaSeparated ? value.split(",") : [value]).map((secret) => secret.trim()).filter(Boolean);
  };
}

export const isOpen = (sender: Sender, secrets: SecretsOf): boolean =>
  sender.secrets.some(({ setting }) => secrets(setting).length > 0);

export const settingNames = (sender: Sender): string =>
  sender.secrets.map(({ setting }) => setting).join(" or ");

export const savedSecrets = (db: Db): Environment =>
  Object.fromEntries(db.all(db.selectFrom("secrets").selectAll()).map(({ name, value }) => [name, value]));

/** With no value, the environment's secret counts again. */
export function saveSecret(db: Db, name: string, value: string | undefined, writer: Writer): void {
  const { changes } = db.run(
    value
      ? db.replaceInto("secrets").values({ name, value })
      : db.deleteFrom("secrets").where("name", "=", name),
  );
  if (changes > 0) audit(db, writer, `${value ? "Saved" : "Forgot"} the secret ${name}.`);
  db.changes.touch("secrets");
}
