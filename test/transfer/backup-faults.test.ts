import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { create, extract } from "tar";
import { expect, test } from "vitest";
import { withStaging } from "../../src/db/staging.ts";
import { storeImage } from "../../src/media/store-image.ts";
import { png } from "../support/images.ts";
import { signedInOwner } from "../support/owner.ts";
import { program } from "../support/program.ts";
import { copy, request, scratchFolder, startSite } from "../support/site.ts";

const run = (POSTERN_DATA_DIR, ...args) => program({ POSTERN_DATA_DIR }).run(args);

/** Runs a command, and kills it just before it renames anything to a path that matches `target`. */
async function runUntilRename(target, POSTERN_DATA_DIR, ...args) {
  const hook = join(scratchFolder(), "kill.cjs");
  writeFileSync(
    hook,
    `const fs = require("node:fs");
    const { renameSync } = fs;
    fs.renameSync = (from, to) => (${target}.test(to) ? process.kill(process.pid, "SIGKILL") : renameSync(from, to));`,
  );
  const { code } = await program({ POSTERN_DATA_DIR, NODE_OPTIONS: `--require ${hook}` }).run(args);
  expect(code).toBeNull();
}

async function siteWithImage() {
  const site = await startSite();
  const cover = { url: "https://example.com/a.png" };
  const { hash } = await storeImage(site.db, await png(), cover);
  await site.publish({ cover, copy: copy(`Before. <img src="/_postern/media/${hash}-900.webp">`) });
  return { site, hash, file: join(scratchFolder(), "site.tar.gz") };
}

test("a restore signs everyone out", async () => {
  const { site, file } = await siteWithImage();
  const owner = await signedInOwner(site);
  await run(site.dataDir, "backup", file);
  const dataDir = scratchFolder();
  await run(dataDir, "restore", file);
  const headers = { Cookie: `postern_sign_in=${owner.cookies.get("postern_sign_in")}` };
  expect((await request(site.origin, "/admin", { headers })).status).toBe(200);
  expect((await request((await startSite({ dataDir })).origin, "/admin", { headers })).status).toBe(303);
});

test("a restore makes a resized copy that the archive lacks", async () => {
  const { site, hash, file } = await siteWithImage();
  await run(site.dataDir, "backup", file);
  const [cwd, dataDir] = [scratchFolder(), scratchFolder()];
  await extract({ file, cwd });
  rmSync(join(cwd, `media/${hash}-480.webp`));
  await create({ file, cwd, gzip: true }, readdirSync(cwd));
  expect((await run(dataDir, "restore", file)).stderr).toContain("resized again");
  expect((await (await startSite({ dataDir })).get(`/_postern/media/${hash}-480.webp`)).status).toBe(200);
});

test("a lost image is reported, left out of its page and asked for again", async () => {
  const { site, hash, file } = await siteWithImage();
  for (const name of [`${hash}.png`, `${hash}-900.webp`]) rmSync(join(site.dataDir, "media", name));
  const warned = { code: 0, stderr: expect.stringContaining(`${hash}-900.webp. The image is lost`) };
  expect(await run(site.dataDir, "backup", file)).toMatchObject(warned);
  const dataDir = scratchFolder();
  expect(await run(dataDir, "restore", file)).toMatchObject(warned);
  const restored = await startSite({ dataDir });
  for (const path of ["/answers/sour", "/answers/sour.md"]) {
    const { text } = await restored.get(path);
    expect(text).toContain("Before.");
    expect(text).not.toContain(hash);
  }
  expect(restored.rows("jobs")).toContainEqual(expect.objectContaining({ key: "https://example.com/a.png" }));
});

test.each([/replaced-.*postern\.db$/, /^(?!.*replaced-).*postern\.db$/])(
  "a restore that is killed before the rename to %s is finished by the next command",
  async (target) => {
    const { site, hash, file } = await siteWithImage();
    await run(site.dataDir, "backup", file);
    await site.update({ copy: copy("After.") });
    await site.stop();
    await runUntilRename(target, site.dataDir, "restore", file, "--force");
    expect((await run(site.dataDir, "article", "get", "/answers/sour")).stdout).toContain("Before.");
    expect(existsSync(join(site.dataDir, `media/${hash}.png`))).toBe(true);
    const aside = readdirSync(site.dataDir).find((name) => name.startsWith("replaced-"));
    expect((await run(join(site.dataDir, aside), "article", "get", "/answers/sour")).stdout).toContain(
      "After.",
    );
  },
);

test("no empty site starts in a folder whose restore was killed early, or is running", async () => {
  const { site, file } = await siteWithImage();
  await run(site.dataDir, "backup", file);
  const dataDir = scratchFolder();
  await withStaging(dataDir, "restore", () => expect(startSite({ dataDir })).rejects.toThrow("is running"));
  await runUntilRename(/moves\.json$/, dataDir, "restore", file);
  await expect(startSite({ dataDir })).rejects.toThrow("was interrupted");
  await run(dataDir, "restore", file);
  expect((await (await startSite({ dataDir })).get("/answers/sour")).status).toBe(200);
});

test("backups to one name at once all succeed, and leave a whole file", async () => {
  const { site, file } = await siteWithImage();
  const folders = [site.dataDir, site.dataDir, (await startSite()).dataDir];
  for (const { code } of await Promise.all(folders.map((dataDir) => run(dataDir, "backup", file))))
    expect(code).toBe(0);
  expect((await run(scratchFolder(), "restore", file)).code).toBe(0);
});

test("the next command removes what a killed backup left", async () => {
  const [site, folder] = [await startSite(), scratchFolder()];
  await runUntilRename(/postern\.db$/, site.dataDir, "backup", join(folder, "site.tar.gz"));
  expect(readdirSync(folder)).toHaveLength(1);
  await run(site.dataDir, "article", "list");
  expect(readdirSync(folder)).toEqual([]);
  expect(readdirSync(join(site.dataDir, "tmp"))).toEqual(["lock"]);
});

test("a snapshot deletes only older daily snapshots", async () => {
  const { dataDir } = await startSite();
  const folder = join(dataDir, "snapshots");
  mkdirSync(folder);
  const days = ["2020-01-02", "2020-01-03", "2999-01-01", "2999-01-02", "2999-01-03"];
  const kept = [...days.map((day) => `daily-${day}.db`), "daily-2020-01-01.db.keep", "daily-0-mine.db"];
  for (const name of [...kept, "daily-2020-01-01.db"]) writeFileSync(join(folder, name), "");
  const taken = basename((await run(dataDir, "snapshot")).stdout.trim());
  expect(readdirSync(folder).toSorted()).toEqual([...kept, taken].toSorted());
});
