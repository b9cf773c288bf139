import type { Logger } from "pino";
import { UnverifiedRequests } from "./outcomes/unverified.ts";
import { EVERYTHING } from "../db/changes.ts";
import type { Db } from "../db/db.ts";
import { type Environment, savedSecrets, secretsOf } from "./secrets.ts";
import type { SecretsOf, Sender } from "./sender.ts";

/** Each sender's secrets. They are in memory, so a ping works even if the database fails. */
export class Connections {
  readonly unverified: UnverifiedRequests;

  readonly #env: Environment;

  #saved: Environment;

  constructor(db: Db, env: Environment, log: Logger) {
    this.unverified = new UnverifiedRequests(db, log);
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
}
