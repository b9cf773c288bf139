import { expect, test } from "vitest";
import { signedInOwner } from "../support/owner.ts";
import { ALL_OPEN, sendAs } from "../support/platforms.ts";
import { copy, startSite } from "../support/site.ts";

async function start() {
  const site = await startSite({ env: ALL_OPEN });
  const send = (id, words) => sendAs(site, "generic", { id, title: "X", html: `<p>${words}</p>` });
  return { site, send };
}

test("a text that the owner took down from a numbered address does not come back under a new id", async () => {
  const { site, send } = await start();
  await send(1, "One.");
  await send(2, "Two.");
  await site.edit({ status: "withdrawn" }, "/blog/x-2");
  expect((await send(3, "Two.")).status).toBe(409);
  expect((await site.get("/blog/x-2")).status).toBe(410);
  expect((await site.get("/blog/x-3")).status).toBe(404);
});

test.each([
  [{ status: "withdrawn" }, 410],
  [{ status: "withdrawn", redirectTo: "/" }, 301],
  [{ status: "draft" }, 404],
])("after the owner's %o, another text gets another address", async (change, status) => {
  const { site, send } = await start();
  await send(1, "One.");
  await site.edit(change, "/blog/x");
  expect((await send(2, "Other.")).json.url).toBe("https://example.com/blog/x-2");
  expect((await site.get("/blog/x")).status).toBe(status);
});

test("the owner's redirect holds against AutoPSEO until the owner removes it", async () => {
  const { site } = await start();
  const owner = await signedInOwner(site);
  await owner.post("/redirects", { from: "/answers/sour", to: "/" });
  expect((await site.publish()).json.error).toBe("path_taken");
  expect((await site.command("path.check", { paths: [{ path: "/answers/sour" }] })).json.results).toEqual([]);
  await owner.post("/redirects", { remove: "/answers/sour" });
  expect((await site.publish()).status).toBe(200);
});

test("a redirect that the owner adds to a sender's take-down holds too", async () => {
  const { site } = await start();
  await site.publish();
  await site.unpublish();
  await site.edit({ redirectTo: "/" });
  expect((await site.publish({ id: "a2", copy: copy("Other.") })).status).toBe(409);
  expect((await site.get("/answers/sour")).status).toBe(301);
});

test("an address that the sender itself took down is free, and the owner may use any again", async () => {
  const { site } = await start();
  await site.publish();
  await site.unpublish();
  expect((await site.publish({ id: "a2", copy: copy("Other.") })).status).toBe(200);
  await site.edit({ status: "withdrawn" });
  await site.put({ path: "/answers/sour", copy: copy("Mine.") });
  expect((await site.get("/answers/sour")).text).toContain("Mine.");
});
