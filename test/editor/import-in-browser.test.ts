import { expect, test } from "vitest";
import { faultsOf, useBrowser } from "../support/browser.ts";
import { fileWith, item, wxr } from "../support/exports.ts";
import { click, setUp } from "../support/owner.ts";
import { startSite } from "../support/site.ts";

const openPage = useBrowser();

test("an import's report leads to the posts that differ, where the findings can be dismissed", async () => {
  const site = await startSite({ siteUrl: "<origin>" });
  const { page } = await openPage();
  await setUp(page, site);
  await page.goto(`${site.origin}/admin/import`);
  const content = 'Vote: [poll id=1] <form action="https://list.example/join"></form><a href="/no">More</a>';
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#upload-export")]);
  await chooser.setFiles(fileWith(wxr(item({ id: 1, content }), item({ id: 2 }))));
  await page.getByRole("button", { name: "Import it" }).waitFor();
  await click(page, "Import it");
  await page.getByRole("link", { name: "Show them in the Articles list" }).click();
  await page.waitForURL(/losses/);
  expect(await page.locator(".choices strong").allTextContents()).toEqual(["Post 1"]);
  await page.getByRole("link", { name: "Post 1" }).click();
  await page.getByText("Template code shows as text: [poll]").waitFor();
  await page.waitForLoadState();
  expect(await faultsOf(page)).toEqual([]);
  await click(page, "Dismiss");
  expect(await page.getByText("The page differs").count()).toBe(0);
});
