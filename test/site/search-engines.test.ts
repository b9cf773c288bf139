import { expect, test } from "vitest";
import { ALL_OPEN, sendAs } from "../support/platforms.ts";
import { copy, startSite } from "../support/site.ts";

const SOUR = "/answers/sour";

test.each([
  [{ noindex: true }, '<meta name="robots" content="noindex">'],
  [{ canonical: "https://first.test/a" }, '<link rel="canonical" href="https://first.test/a">'],
])("%j is no edit, lasts through a delivery, and takes the page out of the sitemap", async (change, tag) => {
  const site = await startSite();
  await site.publish();
  await site.edit(change);
  expect((await site.update({ copy: copy("New.") })).status).toBe(200);
  expect((await site.get(SOUR)).text).toContain(tag);
  expect((await site.get("/sitemap.xml")).text).not.toContain("sitemap-pages");
});

test("a page whose canonical is its own address stays in the sitemap, as does the translation of a copy", async () => {
  const site = await startSite();
  await site.put({ path: "/own", copy: copy(), canonical: "https://example.com/own" });
  await site.put({
    path: "/copy",
    copy: copy(),
    translations: { de: copy() },
    canonical: "https://first.test/a",
  });
  const { text } = await site.get("/sitemap-pages-1.xml");
  expect(Array.from(text.matchAll(/example.com(.*?)</g), ([, path]) => path)).toEqual(["/own", "/de/copy"]);
});

test("a tag's list joins the sitemap with its third article", async () => {
  const site = await startSite({ env: ALL_OPEN });
  for (const id of [1, 2, 3]) {
    expect((await site.get("/sitemap-lists-1.xml")).text).not.toContain("/tag/beans");
    await sendAs(site, "generic", { id, title: `A${id}`, html: "<p>Text.</p>", tags: ["beans"] });
  }
  expect((await site.get("/sitemap-lists-1.xml")).text).toContain("/tag/beans");
});
