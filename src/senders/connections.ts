import { EVERYTHING } from "../db/changes.ts";
import type { Db } from "../db/db.ts";
import { type Environment, savedSecrets, secretsOf } from "./secrets.ts";
import type { SecretsOf, Sender } from "./sender.ts";

/** A stranger can fail a ping too, and on a site that has no such sender nothing else would end the warning. */
const REMEMBERED_MS = 30 * 86_400_000;

/** What went wrong before a request could be trusted. It is one record a sender, however many strangers knock. */
interface Trouble {
  /** Since the last verified request. */
  refused?: { count: number; at: number; reason: string };
  failedPingAt?: number;
}

/** How the site stands with each sender. It is held in memory, so that a ping verifies while storage fails. */
export class Connections {
  readonly #db: Db;
  readonly #env: Environment;
  readonly #trouble = new Map<string, Trouble>();
  #saved: Environment;

  constructor(db: Db, env: Environment) {
    this.#db = db;
    this.#env = env;
    const recent = db
      .selectFrom("failedPings")
      .selectAll()
      .where("at", ">", Date.now() - REMEMBERED_MS);
    for (const { sender, at } of db.all(recent)) this.#trouble.set(sender, { failedPingAt: at });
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
    return this.#trouble.get(sender.name) ?? {};
  }

  noteRefusal(sender: Sender, reason: string, isPing: boolean): void {
    const { refused, failedPingAt } = this.troubleWith(sender);
    const at = Date.now();
    this.#note(sender, {
      refused: { count: (refused?.count ?? 0) + 1, at, reason },
      failedPingAt: isPing ? at : failedPingAt,
    });
  }

  noteContact(sender: Sender, isPing: boolean): void {
    this.#note(sender, { failedPingAt: isPing ? undefined : this.troubleWith(sender).failedPingAt });
  }

  /** A failed ping outlasts the restart that its cure often takes. Only the first is written, whoever knocks. */
  #note(sender: Sender, trouble: Trouble): void {
    const db = this.#db;
    const at = trouble.failedPingAt;
    const isNews = Boolean(at) !== Boolean(this.troubleWith(sender).failedPingAt);
    this.#trouble.set(sender.name, trouble);
    if (!isNews) return;
    const change = at
      ? db.replaceInto("failedPings").values({ sender: sender.name, at })
      : db.deleteFrom("failedPings").where("sender", "=", sender.name);
    // While storage fails, the warning is still shown from memory.
    db.write(() => db.run(change)).catch(() => {});
  }
}
