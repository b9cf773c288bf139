import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { parseAst } from "vitest/node";
import { Db } from "../../src/db/db.ts";
import { packageFile } from "../../src/package-file.ts";
import { scratchFolder } from "../support/site.ts";

const source = readFileSync(packageFile("src/db/tables.ts"), "utf8");
const declarations = new Map(
  parseAst(source, { lang: "ts" })
    .body.map((statement) => statement.declaration ?? statement)
    .filter((node) => node.id)
    .map((node) => [node.id.name, node.typeAnnotation ?? node.body]),
);

const KEYWORDS = { TSStringKeyword: "string", TSNumberKeyword: "number", TSNullKeyword: "null" };
const SQL_TYPES = { TEXT: "string", INTEGER: "number", INT: "number", REAL: "number" };

/** The kinds of value that a type admits. One that is imported, or is no string or number, is "other". */
function kindsOf(type) {
  if (type.types) return type.types.flatMap(kindsOf);
  if (type.literal) return [typeof (type.literal.argument ?? type.literal).value];
  const name = type.typeName?.name;
  if (name === "Generated") return kindsOf(type.typeArguments.params[0]);
  return declarations.has(name) ? kindsOf(declarations.get(name)) : [KEYWORDS[type.type] ?? "other"];
}

function membersOf(type) {
  if (type.typeName) return membersOf(declarations.get(type.typeName.name));
  return (type.members ?? type.body).map(({ key, typeAnnotation }) => [
    key.name,
    typeAnnotation.typeAnnotation,
  ]);
}

const declared = new Map(
  membersOf(declarations.get("Tables")).flatMap(([table, row]) =>
    membersOf(row).map(([column, type]) => [`${table}.${column}`, kindsOf(type)]),
  ),
);

async function migratedColumns() {
  const db = await Db.open(scratchFolder());
  onTestFinished(() => db.close());
  const query = `
    select t.name || '.' || c.name as name, c.type, not (c."notnull" or c.pk) as nullable, t.type = 'virtual' as untyped
    from pragma_table_list t, pragma_table_xinfo(t.name) c
    where t.type != 'shadow' and c.hidden != 1 and t.name not like 'sqlite_%' and t.name not like 'kysely_%'`;
  return db.sqlite.prepare(query).all();
}

test("tables.ts names exactly the tables and columns that the migrations make", async () => {
  const migrated = (await migratedColumns()).map(({ name }) => name);
  // SQLite gives a table its rowid without listing it.
  const named = [...declared.keys()].filter((name) => !name.endsWith(".rowid"));
  expect(named.toSorted()).toEqual(migrated.toSorted());
});

test("each column has the same type in tables.ts as in the migrations, and may be null in both or neither", async () => {
  for (const { name, type, nullable, untyped } of await migratedColumns()) {
    const kinds = declared.get(name);
    if (untyped || !kinds) continue;
    expect.soft(kinds.includes("null"), `whether ${name} may be null`).toBe(Boolean(nullable));
    for (const kind of kinds.filter((kind) => kind !== "null" && kind !== "other"))
      expect.soft(kind, `the type of ${name}`).toBe(SQL_TYPES[type]);
  }
});
