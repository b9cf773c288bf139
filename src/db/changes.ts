import type Sqlite from "better-sqlite3";

/** The subject that every read depends on. */
export const EVERYTHING = "everything";

const COMMITS_KEPT = 2000;

/**
 * Who must hear of a write. A read names the subjects that it depends on and a write those that it
 * touches, such as `article:<id>`. Touches are stored with their commit, so they reach other processes too.
 */
export class Changes {
  readonly #listeners: ((subjects: string[]) => void)[] = [];
  readonly #since: Sqlite.Statement<[number], { id: number; subjects: string }>;
  readonly #append: Sqlite.Statement<[string]>;
  readonly #trim: Sqlite.Statement<[number]>;
  #position: number;
  #caughtUp = false;
  #read: Set<string> | undefined;
  #touched: Set<string> | undefined;

  constructor(sqlite: Sqlite.Database) {
    this.#since = sqlite.prepare("select id, subjects from changes where id > ? order by id");
    this.#append = sqlite.prepare("insert into changes (subjects) values (?)");
    this.#trim = sqlite.prepare("delete from changes where id <= ?");
    this.#position = sqlite.prepare<[], number>("select max(id) from changes").pluck().get() ?? 0;
  }

  dependOn(subject: string): void {
    this.#read?.add(subject);
  }

  touch(subject: string): void {
    if (!this.#touched) throw new Error(`${subject} was touched outside a write`);
    this.#touched.add(subject);
  }

  trackReads<T>(work: () => T): { result: T; subjects: Set<string> } {
    const subjects = (this.#read = new Set());
    try {
      return { result: work(), subjects };
    } finally {
      this.#read = undefined;
    }
  }

  trackTouches<T>(work: () => T): { result: T; subjects: Set<string> } {
    const outer = this.#touched;
    const subjects = (this.#touched = new Set());
    try {
      return { result: work(), subjects };
    } finally {
      this.#touched = outer;
    }
  }

  record(subjects: Set<string>): void {
    if (subjects.size === 0) return;
    const { lastInsertRowid } = this.#append.run(JSON.stringify([...subjects]));
    this.#trim.run(Number(lastInsertRowid) - COMMITS_KEPT);
  }

  listen(listener: (subjects: string[]) => void): void {
    this.#listeners.push(listener);
  }

  /** Tells the listeners of every commit that they have not heard of, whichever process made it. */
  catchUp(): void {
    for (const { id, subjects } of this.#since.all(this.#position)) {
      const touched: string[] = JSON.parse(subjects);
      if (id > this.#position + 1) touched.push(EVERYTHING);
      for (const listener of this.#listeners) listener(touched);
      this.#position = id;
    }
  }

  /**
   * The requests of one turn of the event loop were all sent before it began, so one look serves them all.
   * It never throws: while storage fails, cached pages and pings are still answered.
   */
  catchUpThisTurn(): void {
    if (this.#caughtUp) return;
    this.#caughtUp = true;
    setImmediate(() => (this.#caughtUp = false));
    try {
      this.catchUp();
    } catch {
      // The position has not moved, so the next turn reads the same commits.
    }
  }
}
