import { expect, test } from "vitest";
import { needsOwner } from "../../src/alerts/needs-owner.ts";
import { ALL_OPEN, sendAs } from "../support/platforms.ts";
import { startSite } from "../support/site.ts";

const start = () => startSite({ env: ALL_OPEN });
const IMAGE = "https://images.example/a.png";
const original = { id: 1, slug: "a", title: "A", content_html: "<p>Text.</p>" };
const german = { id: 2, sourceArticleId: 1, languageCode: "de", title: "B", content_html: "<p>Wort.</p>" };
const later = { ...german, publishedAt: "2999-01-01" };

test("a cover that cannot be read leaves the earlier one, with an alert until a good delivery", async () => {
  const site = await start();
  await site.publish({ cover: { url: IMAGE } });
  await site.update({ cover: {} });
  expect(site.stored().cover.url).toBe(IMAGE);
  expect(needsOwner(site.db)).toMatchObject([{ kind: "dropped", link: `/articles/${site.stored().id}` }]);
  await site.update({ cover: null });
  expect(site.stored().cover).toBeNull();
  expect(needsOwner(site.db)).toEqual([]);
});

test("the same holds for the other platforms' covers", async () => {
  const site = await start();
  await sendAs(site, "getautoseo", { ...original, heroImageUrl: IMAGE });
  await sendAs(site, "getautoseo", { ...original, heroImageUrl: true });
  expect(site.stored("/blog/a").cover.url).toBe(IMAGE);
});

test.each([
  ["after its live original", [original, later]],
  ["before its live original", [later, original]],
  ["later than its scheduled original", [{ ...original, publishedAt: "2998-01-01" }, later]],
  ["with no date to be scheduled for", [original, { ...german, status: "scheduled" }]],
])("a translation that is not due, %s, is left out and reported", async (_, posts) => {
  const site = await start();
  for (const post of posts) await sendAs(site, "getautoseo", post);
  expect(site.stored("/blog/a").translations).toEqual({});
  expect(needsOwner(site.db)[0].advice).toContain("The translation “de” was left out");
});

test("a translation that is live stays so, whatever date it is given", async () => {
  const site = await start();
  for (const post of [original, german, later]) await sendAs(site, "getautoseo", post);
  expect(site.stored("/blog/a").translations).toHaveProperty("de");
});
