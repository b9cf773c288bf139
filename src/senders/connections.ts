import { EVERYTHING } from "../db/changes.ts";
import type { Db } from "../db/db.ts";
import { type Environment, savedSecrets, secretsOf } from "./secrets.ts";
import type { SecretsOf, Sender } from "./sender.ts";

/** What went wrong before a request could be trusted. It is one record a sender, however many strangers knock. */
export interface Trouble {
  /** Since the last verified request. */
  refused?: { count: number; at: number; reason: string };
  failedPingAt?: number;
}

/** How the site stands with each sender. It is held in memory, so that a ping verifies while storage fails. */
export class Connections {
  readonly #env: Environment;
  readonly #trouble = new Map<Sender, Trouble>();
  #saved: Environment;

  constructor(db: Db, env: Environment) {
    this.#env = env;
    this.#saved = savedSecrets(db);
    db.changes.listen((subjects) => {
      if (subjects.includes("secrets") || subjects.includes(EVERYTHING)) this.#saved = savedSecrets(db);
    });
  }

  /** A secret from the editor replaces the environment's, so that replacing a leaked one ends it. */
  secretsOf(sender: Sender): SecretsOf {
    return (setting) => secretsOf(sender, setting in this.#saved ? this.#saved : this.#env)(setting);
  }

  placeOf(setting: string): "editor" | "environment" | undefined {
    return this.#saved[setting] ? "editor" : this.#env[setting]?.trim() ? "environment" : undefined;
  }

  troubleWith(sender: Sender): Trouble {
    return this.#trouble.get(sender) ?? {};
  }

  noteRefusal(sender: Sender, reason: string, isPing: boolean): void {
    const { refused, failedPingAt } = this.troubleWith(sender);
    const at = Date.now();
    this.#trouble.set(sender, {
      refused: { count: (refused?.count ?? 0) + 1, at, reason },
      failedPingAt: isPing ? at : failedPingAt,
    });
  }

  noteContact(sender: Sender, isPing: boolean): void {
    this.#trouble.set(sender, { failedPingAt: isPing ? undefined : this.troubleWith(sender).failedPingAt });
  }
}
