import { expect, test } from "vitest";
import { faultsOf, useBrowser } from "../support/browser.ts";
import { click, setUp } from "../support/owner.ts";
import { copy, startSite } from "../support/site.ts";

const openTab = useBrowser();

test("on a phone, the owner follows the log to a refused delivery, and tries it again", async () => {
  const site = await startSite({ siteUrl: "<origin>" });
  const { page, errors } = await openTab({ viewport: { width: 390, height: 800 } });
  await setUp(page, site);
  await site.put({ path: "/taken", lang: "en", copy: copy("Mine.") });
  await site.publish({ path: "/taken" });
  await site.publish({ id: "b", path: "/b", cover: {} });
  await site.post("{}", {});
  await page.goto(`${site.origin}/admin/connections/autopseo`);
  expect(await faultsOf(page)).toEqual([]);
  await page.getByRole("link", { name: "Open the kept copy" }).click();
  await page.getByText("What was wrong").waitFor();
  expect(await faultsOf(page)).toEqual([]);
  await site.edit({ path: "/mine" }, "/taken");
  await click(page, "Try again");
  expect((await site.get("/taken")).text).toContain("Grind finer.");
  expect(errors).toEqual([]);
});
