import { expect, test } from "vitest";
import { faultsOf, useBrowser } from "../support/browser.ts";
import { png } from "../support/images.ts";
import { click, hiddenFields, setUp, signedInOwner } from "../support/owner.ts";
import { ALL_OPEN, sendAs } from "../support/platforms.ts";
import { copy, startSite } from "../support/site.ts";

const openTab = useBrowser();
const PATH = "/blog/a";

/** The owner has fixed "gravvity" and changed two numbers. The sender has changed those too, and the last word. */
async function inConflict() {
  const site = await startSite({ siteUrl: "<origin>", env: ALL_OPEN });
  const send = (words) =>
    sendAs(site, "generic", { id: "a", slug: "a", title: "A", html: `<p>${words}</p>` });
  const body = () => site.stored(PATH).copy.sections[0].bodyHtml;
  await send("Mind gravvity and wait three minutes, then add ten grams and stir.");
  const bodyHtml = "<p>Mind gravity and wait four minutes, then add nine grams and stir.</p>";
  const { id } = await site.edit(
    { copy: { ...site.stored(PATH).copy, sections: [{ heading: "", bodyHtml }] } },
    PATH,
  );
  await send("Mind gravvity and wait five minutes, then add two grams and pour.");
  return { site, send, body, address: `/articles/${id}` };
}

async function asOwner() {
  const started = await inConflict();
  const owner = await signedInOwner(started.site);
  const screen = `${started.address}/conflict`;
  return {
    ...started,
    decide: async (fields) => owner.post(screen, { ...hiddenFields(await owner.get(screen)), ...fields }),
    history: async (query = "") => (await owner.get(`${started.address}/history${query}`)).text,
    owner,
  };
}

test.each([
  [
    { "pick.0.0": "theirs", "pick.0.1": "mine" },
    "gravity and wait five minutes, then add nine grams and pour.",
  ],
  [{ all: "theirs" }, "gravity and wait five minutes, then add two grams and pour."],
  [{ all: "mine" }, "gravity and wait four minutes, then add nine grams and pour."],
  [{ only: "theirs" }, "gravvity and wait five minutes, then add two grams and pour."],
  [{ only: "mine" }, "gravity and wait four minutes, then add nine grams and stir."],
])("the choice %j gives “%s”, and the refused text stays readable", async (fields, expected) => {
  const { decide, body, history } = await asOwner();
  await decide(fields);
  expect(body()).toBe(`<p>Mind ${expected}</p>`);
  const [link] = /\?refused=[^"]+/.exec(await history());
  expect(await history(link)).toContain("Mind gravvity and wait five minutes, then add two grams and pour.");
});

test("an overlap that is left open saves nothing", async () => {
  const { decide } = await asOwner();
  expect((await decide({ "pick.0.0": "theirs" })).status).toBe(422);
});

test("the history compares a refused text that still waits", async () => {
  const { history } = await asOwner();
  const [name] = /refused-[^"]+/.exec(await history());
  expect(await history(`?to=${name}`)).toContain("<del>three </del><ins>five </ins>");
});

test("after the owner has declined a text, the next conflict asks only about what is new", async () => {
  const { decide, send, owner, address } = await asOwner();
  await decide({ only: "mine" });
  await send("Mind gravvity and wait six minutes, then add two grams and pour.");
  expect((await owner.get(`${address}/conflict`)).text).toContain("One overlap needs");
});

test("the history and the log say that an update was merged", async () => {
  const { decide, send, history, owner } = await asOwner();
  await decide({ all: "theirs" });
  await send("Mind gravvity and wait six minutes, then add two grams and pour.");
  expect(await history()).toMatch(/merged with your edit[^]*as sent, without your edit/);
  expect((await owner.get("/connections/generic")).text).toContain("merged with your edit");
});

test("a long history comes in pages, and names a state as the editor does", async () => {
  const site = await startSite();
  const owner = await signedInOwner(site);
  await site.publish();
  for (let number = 2; number <= 51; number++) await site.edit({ author: `Author ${number}` });
  const { id } = site.stored();
  await site.edit({ status: "withdrawn" });
  const { text } = await owner.get(`/articles/${id}/history`);
  expect(text).toContain("<del>Live</del><ins>Taken down</ins>");
  expect(text).not.toContain("<strong>2. ");
  expect(text).toContain('href="?after=3"');
  expect((await owner.get(`/articles/${id}/history?after=3`)).text).toContain("<strong>2. ");
});

test.each([
  [{}, ["de"]],
  [{ remove: "de" }, []],
])("a restore with %j leaves the later translations %j, and twice is once", async (fields, languages) => {
  const site = await startSite();
  const owner = await signedInOwner(site);
  const restore = (await site.publish()).json.version;
  const { id, version } = await site.edit({ copy: copy("Mine."), translations: { de: copy("Meins.") } });
  const send = () => owner.post(`/articles/${id}/history`, { version, restore, ...fields });
  await send();
  expect((await send()).status).toBe(303);
  expect(Object.keys(site.stored().translations)).toEqual(languages);
  expect(site.rows("revisions")).toHaveLength(3);
});

test("choose in one overlap, edit the rest in rich text, then look before restoring", async () => {
  const { site, body, address } = await inConflict();
  const { page, errors } = await openTab();
  await setUp(page, site);
  await page.goto(`${site.origin}/admin${address}/conflict`);
  await page.getByLabel("Take theirs").first().check({ force: true });
  expect(await faultsOf(page)).toEqual([]);
  await page.getByLabel("Edit it").check({ force: true });
  const rich = page.locator(".rich .prose");
  await rich.click();
  await rich.evaluate(({ editor }) => editor.commands.focus("end"));
  await page.keyboard.type(" Enjoy.");
  await click(page, "Save the merged text");
  expect(body()).toBe("<p>Mind gravity and wait five minutes, then add nine grams and pour. Enjoy.</p>");

  const upload = await page.request.post(`${site.origin}/admin/images`, { data: await png() });
  await site.edit({ cover: { url: (await upload.json()).path }, translations: { de: copy("Meins.") } }, PATH);
  await page.goto(`${site.origin}/admin${address}/history`);
  await page.getByRole("link", { name: "Restore revision 2" }).click();
  await page.getByText("What will change for readers").waitFor();
  await expect
    .poll(() => page.locator(".compared-cover img").evaluate((img) => img.naturalWidth))
    .toBeGreaterThan(0);
  expect(await faultsOf(page)).toEqual([]);
  expect(body()).toContain("Enjoy.");
  await page.getByRole("button", { name: "Restore it" }).dblclick();
  await page.getByText("Restored, as a new revision").waitFor();
  expect(body()).toContain("four minutes");
  expect(errors).toEqual([]);
});
