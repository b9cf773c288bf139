import { join } from "node:path";
import type Sqlite from "better-sqlite3";
import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  Migrator,
  SqliteAdapter,
  SqliteDialect,
  SqliteDriver,
} from "kysely";
import { migrations } from "../../migrations/index.ts";
import { Refusal } from "../refusal.ts";
import { snapshot, snapshotFolder } from "./snapshots.ts";

/** Kysely runs SQLite migrations with no transaction. With one, a killed migration leaves nothing behind. */
class AtomicAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl() {
    return true;
  }
}

/** Taking the write lock at once makes a second process wait its turn instead of failing half way. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection) {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }
}

export function pendingMigrations(sqlite: Sqlite.Database): string[] {
  const started = sqlite.prepare("select 1 from sqlite_schema where name = 'kysely_migration'").get();
  const done = started ? sqlite.prepare<[], string>("select name from kysely_migration").pluck().all() : [];
  const unknown = done.find((name) => !(name in migrations));
  if (unknown) {
    throw new Refusal(
      "invalid",
      `This database comes from a newer Postern (it has the migration ${unknown}). Upgrade Postern to open it.`,
    );
  }
  return Object.keys(migrations).filter((name) => !done.includes(name));
}

export async function migrate(sqlite: Sqlite.Database, dataDir: string): Promise<void> {
  const [next] = pendingMigrations(sqlite);
  if (!next) return;
  if (next !== Object.keys(migrations)[0])
    snapshot(sqlite, join(snapshotFolder(dataDir), `before-${next}.db`));
  const dialect = Object.assign(new SqliteDialect({ database: sqlite }), {
    createAdapter: () => new AtomicAdapter(),
    createDriver: () => new ImmediateDriver({ database: sqlite }),
  });
  const migrator = new Migrator({
    db: new Kysely({ dialect }),
    provider: { getMigrations: async () => migrations },
  });
  const { error } = await migrator.migrateToLatest();
  if (error) throw error;
}
