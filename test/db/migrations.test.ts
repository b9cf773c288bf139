import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Db } from "../../src/db/db.ts";
import { packageFile } from "../../src/package-file.ts";
import { sha256 } from "../support/images.ts";
import { scratchFolder, startSite } from "../support/site.ts";

test("a process that is killed during a migration leaves a database that the next start opens", async () => {
  const dataDir = scratchFolder();
  const script = `
    import { migrations } from ${JSON.stringify(packageFile("dist/migrations/index.js"))};
    import { Db } from ${JSON.stringify(packageFile("dist/src/db/db.js"))};
    const { up } = migrations["0001-schema"];
    migrations["0001-schema"] = { up: (db) => up(db).then(() => process.kill(process.pid, "SIGKILL")) };
    await Db.open(${JSON.stringify(dataDir)});`;
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", script]).signal).toBe("SIGKILL");
  expect((await (await startSite({ dataDir })).publish()).status).toBe(200);
});

test("a database from a newer release is refused", async () => {
  const site = await startSite();
  site.db.sqlite.exec("insert into kysely_migration values ('9999-future', '2099-01-01')");
  await expect(Db.open(site.dataDir)).rejects.toThrow(/newer Postern/);
});

test("commits are synced to disk, and revisions cannot be changed", async () => {
  const site = await startSite();
  await site.publish();
  await site.edit({ category: "Mine" });
  expect(site.db.sqlite.pragma("synchronous", { simple: true })).toBe(2);
  expect(() => site.db.sqlite.exec("delete from revisions")).toThrow("only ever added");
});

test("the released migration never changes, since sites that have run it will not run it again", () => {
  const source = readFileSync(packageFile("migrations/0001-schema.ts"), "utf8").replaceAll("\r\n", "\n");
  expect(sha256(source)).toBe("774c7ee5e6fd251b5cf1fda75af72e68fc099918454de8e64bef60777a053e1e");
});
