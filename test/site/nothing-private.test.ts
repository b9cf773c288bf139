import { describe, expect, test } from "vitest";
import { png } from "../support/images.ts";
import { signedInOwner } from "../support/owner.ts";
import { copy, startSite } from "../support/site.ts";

async function withImage() {
  const site = await startSite();
  const owner = await signedInOwner(site);
  const { path } = (await owner.send("/images", { method: "POST", body: await png("teal", 20, 20) })).json;
  return { site, owner, path, status: async () => (await site.get(path)).status };
}

describe("an image", () => {
  test("is served only while a public article uses it, as a cover or in its text", async () => {
    const { site, path, status } = await withImage();
    await site.put({ path: "/a", copy: copy(), cover: { url: path } });
    await site.put({ path: "/b", copy: copy(`<img src="${path}">`), status: "draft" });
    expect(await status()).toBe(200);
    await site.edit({ status: "withdrawn" }, "/a");
    expect(await status()).toBe(404);
    await site.edit({ status: "live" }, "/b");
    expect(await status()).toBe(200);
    await site.edit({ copy: copy() }, "/b");
    expect(await status()).toBe(404);
  });

  test("of a draft reaches a signed-in user, and no shared cache", async () => {
    const { site, owner, path } = await withImage();
    await site.put({ path: "/a", copy: copy(), cover: { url: path }, status: "draft" });
    const Cookie = `postern_images=${owner.cookies.get("postern_images")}`;
    expect((await site.get(path, { Cookie })).headers["cache-control"]).toBe("private, no-cache");
    await owner.post("/sign-out");
    expect((await site.get(path, { Cookie })).status).toBe(404);
  });

  test("that is the site's logo stays public when a draft uses it too", async () => {
    const { site, path, status } = await withImage();
    await site.settings({ logo: path });
    await site.put({ path: "/a", copy: copy(), cover: { url: path }, status: "draft" });
    expect(await status()).toBe(200);
  });
});

test("drafts change no public answer", async () => {
  const site = await startSite();
  await site.publish({ copy: copy("Kettle kettle.", { h1: "Acquisitions explained" }) });
  await site.publish({
    id: "a2",
    path: "/answers/b",
    copy: copy("A kettle, and acquisitions of many more words."),
  });
  const paths = [
    "/",
    "/search?q=acquisition",
    "/search?q=kettle",
    "/feed.xml",
    "/sitemap.xml",
    "/sitemap-lists-1.xml",
  ];
  const answers = () => Promise.all(paths.map(async (path) => (await site.get(path)).text));
  const before = await answers();
  expect(before[1]).toContain("explained");
  for (const key of "012345") {
    const type = { key, name: key, path: `/t${key}` };
    await site.put({ path: `/t${key}/a`, type, tags: ["x"], status: "draft", copy: copy("An acquisition.") });
  }
  expect(await answers()).toEqual(before);
});
