import { type Compilable, type CompiledQuery, type Insertable, Kysely, SqliteDialect } from "kysely";
import type { Tables } from "./tables.ts";

/** Kysely's own `execute()` would go round the write queue and the page cache, so it gets no connection. */
export const BUILD_ONLY = new SqliteDialect({
  database: () => Promise.reject(new Error("Run a query with db.all, db.get or db.run, not with execute().")),
});

const builder = new Kysely<Tables>({ dialect: BUILD_ONLY });

/**
 * For the queries of every delivery and every page, which take longer to build than to run. `build` is called
 * once for each set of names in `values`, with markers in place of the values. So it must pass each value
 * straight into the query, and never look at one.
 */
export function prepared<Values extends object, Row>(
  build: (db: Kysely<Tables>, values: Values) => Compilable<Row>,
) {
  const templates = new Map<string, CompiledQuery<Row>>();
  return (values: Values): Compilable<Row> => ({
    compile() {
      const names = Object.keys(values).join();
      if (!templates.has(names)) templates.set(names, build(builder, markersFor(values)).compile());
      const template = templates.get(names)!;
      const parameters = template.parameters.map((given) =>
        typeof given === "symbol" ? values[given.description as keyof Values] : given,
      );
      return { ...template, parameters };
    },
  });
}

const markersFor = <Values extends object>(values: Values) =>
  Object.fromEntries(Object.keys(values).map((name) => [name, Symbol(name)])) as Values;

export const inserter = <Table extends keyof Tables>(
  table: Table,
  how: "insertInto" | "replaceInto" = "insertInto",
) => prepared((db, row: Insertable<Tables[Table]>) => db[how](table).values(row as never));
