import type { Sender, SecretsOf } from "./sender.ts";

export type Environment = Record<string, string | undefined>;

export function secretsOf(sender: Sender, env: Environment): SecretsOf {
  return (setting) => {
    const value = env[setting] ?? "";
    const commaSeparated = sender.secrets.find((secret) => secret.setting === setting)?.commaSeparated;
    return (commaSeparated ? value.split(",") : [value]).map((secret) => secret.trim()).filter(Boolean);
  };
}

export const isOpen = (sender: Sender, secrets: SecretsOf): boolean =>
  sender.secrets.some(({ setting }) => secrets(setting).length > 0);

export const settingNames = (sender: Sender): string =>
  sender.secrets.map(({ setting }) => setting).join(" or ");
