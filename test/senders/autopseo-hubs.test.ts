import { expect, test } from "vitest";
import { copy, envelope, startSite } from "../support/site.ts";

const HUB = "/origins/kenya";
const URL = `https://example.com${HUB}`;
const value = (fields = {}, path = HUB) => ({
  path: {
    path,
    type: { key: "origins", name: "Origins", path: "/origins" },
    part: "country",
    value: {
      value: "kenya",
      name: "Kenya <3",
      description: "Bright coffees.",
      facts: [{ text: "It grades by size.", source: "https://example.org/aa", lastVerified: "2026-10-01" }],
      ...fields,
    },
  },
});
const removal = { path: { path: HUB } };
const EARLY = { occurredAt: "2026-01-01T00:00:00Z" };

test("a hub shows its value and its live articles, also those that came first", async () => {
  const site = await startSite();
  await site.publish({ path: `${HUB}/nyeri` });
  await site.publish({ id: "a2", path: `${HUB}-other/kiambu` });
  expect((await site.command("path.add", value())).json).toEqual({ ok: true, url: URL, urls: [URL] });
  const { text } = await site.get(HUB);
  for (const part of [
    "Kenya &lt;3",
    "Bright coffees.",
    "It grades by size.",
    "https://example.org/aa",
    "October 1, 2026",
    "/nyeri",
  ]) {
    expect(text).toContain(part);
  }
  expect(text).not.toContain("kiambu");
  await site.command("path.add", value({ description: "Changed." }));
  expect((await site.get(HUB)).text).toContain("Changed.");
});

test("a hub is removed only when nothing lives below it", async () => {
  const site = await startSite();
  await site.command("path.add", value());
  await site.publish({ path: `${HUB}/nyeri` });
  expect(await site.command("path.remove", removal)).toMatchObject({
    status: 409,
    json: { error: "in_use" },
  });
  await site.unpublish();
  expect((await site.get(HUB)).text).toContain("noindex");
  const remove = envelope("path.remove", removal);
  for (const attempt of [remove, remove])
    expect((await site.deliver(attempt)).json).toEqual({ ok: true, urls: [URL] });
  expect((await site.get(HUB)).status).toBe(410);
  await site.command("path.add", value());
  expect((await site.get(HUB)).status).toBe(200);
});

test("a late add cannot undo a removal, even of an unknown value, nor a late removal an add", async () => {
  const site = await startSite();
  expect(await site.command("path.remove", removal)).toMatchObject({
    status: 404,
    json: { error: "not_found" },
  });
  expect((await site.command("path.add", { ...value(), ...EARLY })).json.urls).toEqual([]);
  expect((await site.get(HUB)).status).toBe(404);
  await site.command("path.add", value());
  expect((await site.command("path.remove", { ...removal, ...EARLY })).json.urls).toEqual([]);
  expect((await site.get(HUB)).status).toBe(200);
});

test("an article at a value's path keeps the address", async () => {
  const site = await startSite();
  await site.put({ path: HUB, copy: copy("Mine.") });
  expect((await site.command("path.add", value())).json.urls).toEqual([]);
  expect((await site.command("path.remove", removal)).json.urls).toEqual([]);
  expect((await site.get(HUB)).text).toContain("Mine.");
});

test("what can be mended is invalid_value, and what cannot is not_allowed", async () => {
  const site = await startSite();
  await site.settings({ blockedPaths: ["/origins/Atlantis/"] });
  const { json } = await site.command(
    "path.add",
    value({ name: "", url: "javascript:x", sameAs: ["ftp://x"] }),
  );
  expect(json.error).toBe("invalid_value");
  expect(json.details).toHaveLength(3);
  for (const path of ["/admin/x", "/a/../b", "/origins/atlantis"]) {
    expect(await site.command("path.add", value({ name: "" }, path))).toMatchObject({
      status: 422,
      json: { error: "not_allowed" },
    });
  }
});

test("a path check echoes each path, refuses only for good, and leaves out what is held today", async () => {
  const site = await startSite();
  await site.settings({ blockedPaths: ["/*/atlantis", "casino"] });
  await site.publish();
  await site.put({ path: "/mine", copy: copy() });
  const expected = {
    "/%C3%A9/": true,
    "/answers/sour": true,
    "/a/atlantis-2": true,
    "/a/atlantis/b": false,
    "/b/c/casino": false,
    "/search": false,
  };
  const paths = ["/mine", ...Object.keys(expected)].map((path) => ({ path }));
  const { results } = (await site.command("path.check", { paths })).json;
  expect(Object.fromEntries(results.map(({ path, ok }) => [path, ok]))).toEqual(expected);
});
