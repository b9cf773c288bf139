import { EVERYTHING } from "../db/changes.ts";
import type { Db } from "../db/db.ts";
import { type Environment, savedSecrets, secretsOf } from "./secrets.ts";
import type { SecretsOf, Sender } from "./sender.ts";

/** The warning about a failed ping expires, because anyone can cause one, even for a sender that is not in use. */
const REMEMBERED_MS = 30 * 86_400_000;

/** A sender's failed verifications. There is one record per sender, so forged requests cannot fill memory. */
interface Failures {
  /** Since the last verified request. */
  refused?: { count: number; at: number; reason: string };
  failedPingAt?: number;
}

/** Each sender's secrets and failed verifications. They are in memory, so a ping works even if the database fails. */
export class Connections {
  readonly #db: Db;
  readonly #env: Environment;
  readonly #failures = new Map<string, Failures>();
  #saved: Environment;

  constructor(db: Db, env: Environment) {
    this.#db = db;
    this.#env = env;
    const recent = db
      .selectFrom("failedPings")
      .selectAll()
      .where("at", ">", Date.now() - REMEMBERED_MS);
    for (const { sender, at } of db.all(recent)) this.#failures.set(sender, { failedPingAt: at });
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

  failuresOf(sender: Sender): Failures {
    return this.#failures.get(sender.name) ?? {};
  }

  noteRefusal(sender: Sender, reason: string, isPing: boolean): void {
    const { refused, failedPingAt } = this.failuresOf(sender);
    const at = Date.now();
    this.#note(sender, {
      refused: { count: (refused?.count ?? 0) + 1, at, reason },
      failedPingAt: isPing ? at : failedPingAt,
    });
  }

  noteContact(sender: Sender, isPing: boolean): void {
    this.#note(sender, { failedPingAt: isPing ? undefined : this.failuresOf(sender).failedPingAt });
  }

  /** A failed ping is stored, since fixing it often takes a restart. Repeats are not, so a flood causes no writes. */
  #note(sender: Sender, failures: Failures): void {
    const db = this.#db;
    const at = failures.failedPingAt;
    const hasChanged = Boolean(at) !== Boolean(this.failuresOf(sender).failedPingAt);
    this.#failures.set(sender.name, failures);
    if (!hasChanged) return;
    const change = at
      ? db.replaceInto("failedPings").values({ sender: sender.name, at })
      : db.deleteFrom("failedPings").where("sender", "=", sender.name);
    // While storage fails, the warning is still shown from memory.
    db.write(() => db.run(change)).catch(() => {});
  }
}
