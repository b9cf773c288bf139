import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { article, pathOf, range } from "../articles.ts";
import { payload, scratchFolder, startPostern } from "../postern.ts";

/** Needs root, to mount a small disk of its own. */
export async function disk(): Promise<string> {
  const dataDir = scratchFolder();
  execFileSync("mount", ["-t", "tmpfs", "-o", "size=24m", "tmpfs", dataDir]);
  const postern = await startPostern(dataDir);
  try {
    const publish = async (number: number) =>
      (await postern.deliver(payload("article.published", { article: article(number) }))).status;
    assert.equal(await publish(0), 200);
    assert.throws(() => writeFileSync(join(dataDir, "ballast"), Buffer.alloc(32 << 20)), /ENOSPC/);

    const refused = range(100, 1);
    assert.deepEqual(new Set(await Promise.all(refused.map(publish))), new Set([503]));
    assert.equal((await postern.deliver(payload("ping", { padding: " ".repeat(1000) }))).status, 200);
    assert.equal((await postern.request(pathOf(0))).status, 200);
    assert.equal((await postern.request(pathOf(1))).status, 404);

    rmSync(join(dataDir, "ballast"));
    assert.deepEqual(new Set(await Promise.all(refused.map(publish))), new Set([200]));
    assert.equal((await postern.request(pathOf(1))).status, 200);
    return "100 deliveries got 503 while a ping and an uncached page got 200; all 100 were accepted once there was room";
  } finally {
    await postern.stop();
    execFileSync("umount", [dataDir]);
  }
}
