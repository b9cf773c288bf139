import { expect, test } from "vitest";
import { inserter } from "../../src/db/prepared.ts";
import { startSite } from "../support/site.ts";

test("a prepared insert keeps a column that its first row lacked", async () => {
  const { db, rows } = await startSite();
  const insert = inserter("lists");
  await db.write(() => db.run(insert({ key: "a", lang: "" })));
  await db.write(() => db.run(insert({ key: "b", lang: "", name: "B" })));
  expect(rows("lists").map(({ name }) => name)).toEqual([null, "B"]);
});

test("no query can go round the write queue", async () => {
  const { db, rows } = await startSite();
  const insert = db.insertInto("lists").values({ key: "a", lang: "" });
  await expect(insert.execute()).rejects.toThrow("not with execute()");
  expect(() => db.run(insert)).toThrow("inside db.write");
  expect(rows("lists")).toEqual([]);
});

test("a listener that throws fails neither the write nor the other listeners, and later hears that it missed one", async () => {
  const { db } = await startSite();
  const [errors, heardByFirst, heardBySecond] = [[], [], []];
  db.changes.onListenerError = (error) => errors.push(error.message);
  db.changes.listen((subjects) => {
    if (subjects.includes("jobs")) throw new Error("broken");
    heardByFirst.push(subjects);
  });
  db.changes.listen((subjects) => heardBySecond.push(subjects));
  await db.write(() => db.changes.touch("jobs"));
  await db.write(() => db.changes.touch("lists"));
  expect(errors).toEqual(["broken"]);
  expect(heardByFirst).toEqual([["lists", "everything"]]);
  expect(heardBySecond).toEqual([["jobs"], ["lists"]]);
});
