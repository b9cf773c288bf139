import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { storeImage } from "../../src/media/store-image.ts";
import { BackupDownload, KEPT_MINUTES } from "../../src/transfer/backup-download.ts";
import { png, SOON } from "../support/images.ts";
import { PASSWORD, signedInOwner, visitor } from "../support/owner.ts";
import { program } from "../support/program.ts";
import { startSite } from "../support/site.ts";

async function start() {
  const site = await startSite();
  const owner = await signedInOwner(site);
  const screen = async () => (await owner.get("/backup")).text;
  const makeBackup = async () => {
    await owner.post("/backup", { password: PASSWORD });
    await expect.poll(screen, SOON).toContain("Your backup is ready");
  };
  return { site, owner, screen, makeBackup };
}

test("a backup can be downloaded, also twice, and restores", async () => {
  const { site, owner, makeBackup } = await start();
  await site.publish();
  await makeBackup();
  const [first, second] = await Promise.all([owner.get("/backup/download"), owner.get("/backup/download")]);
  expect(second.bytes.equals(first.bytes)).toBe(true);
  expect(first.headers["content-disposition"]).toMatch(/postern-[\d-]{10}\.tar\.gz/);
  const postern = program();
  writeFileSync(join(postern.cwd, "site.tar.gz"), first.bytes);
  expect((await postern.run(["restore", "site.tar.gz"])).code).toBe(0);
  expect((await postern.run(["article", "get", "/answers/sour"])).stdout).toContain("Grind finer.");
});

test("a backup shows its warnings, leaves no file, and is only for the browser that gave the password", async () => {
  const { site, screen, makeBackup } = await start();
  const { hash, extension } = await storeImage(site.db, await png("teal", 20, 20));
  rmSync(join(site.dataDir, "media", `${hash}.${extension}`));
  await makeBackup();
  expect(await screen()).toContain(`Missing from media/: ${hash}`);
  expect(readdirSync(join(site.dataDir, "tmp"))).toEqual(["lock"]);
  const elsewhere = visitor(site);
  await elsewhere.signIn();
  expect((await elsewhere.get("/backup/download")).status).toBe(303);
});

test("a wrong password makes no backup, and guessing is stopped", async () => {
  const { owner } = await start();
  const guesses = await Promise.all(
    Array.from({ length: 6 }, () => owner.post("/backup", { password: "wrong" })),
  );
  expect(guesses.map(({ status }) => status).toSorted()).toEqual([422, 422, 422, 422, 422, 429]);
  expect((await owner.get("/backup/download")).status).toBe(303);
});

test("a backup that nobody fetches is discarded", async () => {
  const site = await startSite();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const download = new BackupDownload();
  await download.make(site.dataDir);
  expect(download.state).toBe("ready");
  vi.advanceTimersByTime(KEPT_MINUTES * 60_000);
  await expect(download.bytes().next()).rejects.toThrow("discarded");
});
