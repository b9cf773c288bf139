import { expect, test, vi } from "vitest";
import { readSettings } from "../../src/content/structure/settings.ts";
import { pastedRows } from "../../src/editor/screens/rules/pasted-rows.ts";
import { faultsOf, useBrowser } from "../support/browser.ts";
import { click, setUp, signedInOwner } from "../support/owner.ts";
import { copy, listen, startSite } from "../support/site.ts";

const openTab = useBrowser();

test.each([
  '\ufeffFind\tReplace\nA, Inc\t"B ""x"""\n\t\nC\t\n',
  'A, Inc ; "B ""x""";\n\nC;',
  '"A, Inc","B ""x"""\n,\nC,',
])("the pasted rows %j are read as their two columns", (text) =>
  expect(pastedRows(text)).toEqual([
    ["A, Inc", 'B "x"'],
    ["C", ""],
  ]),
);

test("a paste with a bad line saves nothing, and names the line", async () => {
  const site = await startSite();
  const { text } = await (await signedInOwner(site)).post("/rules", { pasted: "A\tB\nC" });
  expect(text).toContain("Line 2 needs two columns");
  expect(readSettings(site.db).replacements).toEqual([]);
});

test("a preview counts only the articles that would read differently, and saves nothing", async () => {
  const site = await startSite();
  const texts = [
    "K&aacute;va",
    '<img src="https://a.test/a.png" alt="Káva">',
    "<code>Káva</code>",
    "Kávař",
    "káva",
  ];
  for (const [index, text] of texts.entries()) await site.put({ path: `/a${index}`, copy: copy(text) });
  const { text } = await (
    await signedInOwner(site)
  ).post("/rules", { find: "Káva", replace: "Čaj", preview: "" });
  expect(text).toContain("This changes 2 of 5 articles");
  expect(readSettings(site.db).replacements).toEqual([]);
});

test("each form changes only the rules that it names", async () => {
  const site = await startSite();
  const owner = await signedInOwner(site);
  await owner.post("/rules", { pasted: "A\t1\r\nB\t2\r\nC\t3" });
  await owner.post("/rules", { remove: "A" });
  await owner.post("/rules", { remove: "B", find: "D", replace: "4" });
  await owner.post("/rules/links", {
    host: "",
    rule: "follow",
    pasted: "https://A.test/\tUnlink\nb.test\thold",
  });
  await owner.post("/links", { host: "b.test", rule: "" });
  await owner.post("/rules/notices", { sender: "outrank", text: "One" });
  await owner.post("/rules/notices", { sender: "generic", text: "Two" });
  await owner.post("/rules/notices", { remove: "outrank" });
  const { replacements, linkRules, notices } = readSettings(site.db);
  expect(replacements.map(({ find }) => find)).toEqual(["C", "D"]);
  expect(linkRules).toEqual({ "a.test": "unlink" });
  expect(notices).toEqual({ generic: "Two" });
});

test("an owner renames a product, unlinks a host and finds a dead link", async () => {
  const { origin } = await listen((_req, res) => res.writeHead(404).end());
  const site = await startSite({ siteUrl: "<origin>", env: { POSTERN_FETCH: "any" } });
  const dead = `${origin.replace("127.0.0.1", "localhost")}/gone`;
  await site.publish({ copy: copy(`Use Acme, <a href="${dead}">this</a> or <a href="/nothing">that</a>.`) });
  await site.settings({ notices: { outrank: "Written with AI" } });
  const { page, errors } = await openTab({ viewport: { width: 390, height: 800 } });
  const expectNoFaults = async () => expect(await faultsOf(page)).toEqual([]);
  await setUp(page, site);
  await page.goto(`${site.origin}/admin/rules`);
  await page.getByLabel("Find", { exact: true }).fill("Acme");
  await page.getByLabel("Replace with").fill("Zenith");
  await click(page, "Show what changes");
  expect(await page.locator("ins").innerText()).toContain("Use Zenith");
  await expectNoFaults();
  await click(page, "Save");
  await expectNoFaults();

  await page.goto(`${site.origin}/admin/links`);
  await page.getByRole("combobox").selectOption("unlink");
  await click(page, "Save the rule for localhost");
  await expectNoFaults();
  expect((await site.get("/answers/sour")).text).toContain("Use Zenith, <span>this</span>");

  await page.goto(`${site.origin}/admin/links/dead`);
  await click(page, "Check outside links");
  await vi.waitFor(() => expect(site.rows("failedLinks")).toHaveLength(1), 10_000);
  await page.reload();
  expect(await page.locator(".table").innerText()).toContain("It answered 404.");
  await expectNoFaults();
  for (const path of ["links/inside", "links/articles?key=localhost.", "rules/links", "rules/notices"]) {
    await page.goto(`${site.origin}/admin/${path}`);
    await expectNoFaults();
  }
  expect(errors).toEqual([]);
});
