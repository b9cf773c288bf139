import { type Kysely, sql } from "kysely";

// What each column means is written once, beside its type, in src/db/tables.ts.
const statements = [`alter table articles rename column heldByOwner to hiddenByOwner`];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of statements) await sql.raw(statement).execute(db);
}
