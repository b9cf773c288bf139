import { type Compilable, type CompiledQuery, type Insertable, Kysely, SqliteDialect } from "kysely";
import type { Tables } from "./tables.ts";

const builder = new Kysely<Tables>({
  dialect: new SqliteDialect({ database: () => Promise.reject(new Error("It only builds.")) }),
});

/**
 * For the queries of every delivery and every page, which take longer to build than to run. `build` is called
 * once, with markers for values, so it must pass each value straight into the query, and never look at one.
 */
export function prepared<Values extends object, Row>(
  build: (db: Kysely<Tables>, values: Values) => Compilable<Row>,
) {
  let template: CompiledQuery<Row> | undefined;
  return (values: Values): Compilable<Row> => ({
    compile() {
      template ??= build(builder, markersFor(values)).compile();
      const { sql, query, queryId } = template;
      const parameters = template.parameters.map((given) =>
        given instanceof Marker ? values[given.name as keyof Values] : given,
      );
      return { sql, query, queryId, parameters };
    },
  });
}

class Marker {
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }
}

const markersFor = <Values extends object>(values: Values) =>
  Object.fromEntries(Object.keys(values).map((name) => [name, new Marker(name)])) as Values;

/** Inserts a row. Every row must have the same columns. */
export const inserter = <Table extends keyof Tables>(
  table: Table,
  how: "insertInto" | "replaceInto" = "insertInto",
) => prepared((db, row: Insertable<Tables[Table]>) => db[how](table).values(row as never));
