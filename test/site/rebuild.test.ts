import { join } from "node:path";
import { expect, test } from "vitest";
import { readConfig } from "../../src/config.ts";
import { setAddress } from "../../src/content/addresses/addresses.ts";
import { backUp } from "../../src/transfer/backup.ts";
import { restore } from "../../src/transfer/restore.ts";
import { webhookReceiver } from "../support/receivers.ts";
import { png } from "../support/images.ts";
import { copy, listen, scratchFolder, startSite } from "../support/site.ts";

const SOON = { timeout: 15_000 };

async function siteWithHook(more = {}) {
  const hook = await webhookReceiver();
  const env = { POSTERN_REBUILD_URL: hook.env.POSTERN_NOTIFY_URL, ...more };
  const site = await startSite({ env });
  const isOwed = () => site.rows("rebuildHook")[0].lastAt !== null;
  const setBurst = (firstAt, lastAt) =>
    site.db.write(() => site.db.run(site.db.updateTable("rebuildHook").set({ firstAt, lastAt })));
  await site.publish();
  return { hook, env, site, isOwed, setBurst };
}

test("a burst of changes makes one POST", async () => {
  const { hook, site, isOwed } = await siteWithHook();
  await site.update({ copy: copy("New.") });
  await site.settings({ name: "Slow Pour" });
  await expect.poll(() => hook.got.length > 0 && site.rows("jobs").length === 0, SOON).toBe(true);
  expect(hook.got).toMatchObject([{ url: "/s3cret" }]);
  expect(isOwed()).toBe(false);
});

test("a burst that never ends is cut off", async () => {
  const { hook, setBurst } = await siteWithHook();
  await setBurst(Date.now() - 60_000, Date.now() + 60_000);
  await expect.poll(() => hook.tries, SOON).toBe(1);
});

test("a change that a stopped server had not passed on goes out at its next start", async () => {
  const { hook, env, site, setBurst } = await siteWithHook();
  await site.postern.close();
  await setBurst(null, null);
  await site.edit({ copy: copy("New.") });
  await startSite({ env, dataDir: site.dataDir });
  await expect.poll(() => hook.got.length, SOON).toBe(1);
});

test("a restored backup asks for a rebuild", async () => {
  const { hook, env, site, setBurst } = await siteWithHook();
  await site.postern.close();
  await setBurst(null, null);
  const [file, dataDir] = [join(scratchFolder(), "site.tar.gz"), scratchFolder()];
  await backUp(site.db, file);
  await restore(dataDir, file, {});
  await startSite({ env, dataDir });
  await expect.poll(() => hook.got.length, SOON).toBe(1);
});

test.each([
  ["an edit", true, (site) => site.edit({ copy: copy("New.") })],
  ["a take-down", true, (site) => site.unpublish()],
  ["a redirect", true, ({ db }) => db.write(() => setAddress(db, "/old", { redirectTo: "/" }))],
  ["a house rule", true, (site) => site.settings({ notices: { autopseo: "Written by a model." } })],
  ["a draft", false, (site) => site.put({ path: "/draft", status: "draft", copy: copy("Not yet.") })],
  ["the same text again", false, (site) => site.update()],
  [
    "an update that waits for review",
    false,
    async (site) => {
      await site.settings({ review: { autopseo: "all" } });
      await site.update({ copy: copy("New.") });
    },
  ],
])("%s asks for a rebuild: %s", async (_name, asks, change) => {
  const { site, isOwed, setBurst } = await siteWithHook();
  await setBurst(null, null);
  await change(site);
  expect(isOwed()).toBe(asks);
});

test("a cover that is copied after its article went live asks for another rebuild", async () => {
  const { site, isOwed, setBurst } = await siteWithHook({ POSTERN_FETCH: "any" });
  let asked;
  const { origin } = await listen((_req, res) => (asked = res));
  await site.edit({ cover: { url: `${origin}/cover.png` } });
  await expect.poll(() => asked, SOON).toBeDefined();
  await setBurst(null, null);
  asked.end(await png());
  await expect.poll(isOwed, SOON).toBe(true);
});

test("a hook that refuses is reported without its address", async () => {
  const { hook, site, setBurst } = await siteWithHook();
  hook.mode = "refuse";
  await setBurst(1, 1);
  await expect.poll(() => site.rows("jobs")[0]?.error, SOON).toBe("POSTERN_REBUILD_URL answered 403.");
});

test("a hook that is no web address stops the start", () => {
  expect(() => readConfig({ POSTERN_REBUILD_URL: "hooks.example" })).toThrow("POSTERN_REBUILD_URL");
});
