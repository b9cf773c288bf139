import { expect, test } from "vitest";
import { faultsOf, useBrowser } from "../support/browser.ts";
import { copy, startSite } from "../support/site.ts";

const openTab = useBrowser();

test("a long word leaves lists, search results and a 404's suggestions as wide as a phone", async () => {
  const site = await startSite({ siteUrl: "<origin>" });
  const word = "Taumatawhakatangihangakoauauotamateaturipukakapikimaungahoronuku";
  const title = `Kettle ${word}`;
  await site.put({
    path: "/a",
    copy: copy(`Kettle ${word}`, { title, h1: title }),
    tags: [word, "C++", "☕"],
  });
  const { page } = await openTab({ viewport: { width: 360, height: 740 } });
  for (const path of ["/", `/tag/${word}`, "/?s=kettle", `/?s=x${word}`, "/old-kettle", "/a"]) {
    await page.goto(site.origin + path);
    expect(await faultsOf(page)).toEqual([]);
  }
});
