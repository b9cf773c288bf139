import { expect, test } from "vitest";
import { isSameHtml } from "../../src/html/same-html.ts";
import { faultsOf, useBrowser } from "../support/browser.ts";
import { item, wxr } from "../support/exports.ts";
import { png, SOON } from "../support/images.ts";
import { click, PASSWORD, setUp } from "../support/owner.ts";
import { copy, SECRET, startSite } from "../support/site.ts";

const openTab = useBrowser();

async function signedIn({ env = {}, ...tab } = {}) {
  const site = await startSite({ siteUrl: "<origin>/blog", env });
  const { page, errors } = await openTab(tab);
  await setUp(page, site);
  const open = (path) => page.goto(`${site.origin}/blog/admin${path}`);
  return { site, page, errors, open, edit: (query = "") => open(`/articles/${site.stored().id}${query}`) };
}

/** Types at the start or the end of a section's rich text. */
async function typeInto(page, index, place, text) {
  const field = page.locator(".rich .prose").nth(index);
  await field.click();
  // Through Tiptap, which would undo a key that moves the caret within moments of the click.
  await field.evaluate(({ editor }, place) => editor.commands.focus(place), place);
  await page.keyboard.type(text);
}

test("set up, connect, deliver, edit, 409, merge, re-read, and an accepted update", async () => {
  const { site, page, errors, open, edit } = await signedIn({ env: { AUTOPSEO_SECRET: "" } });
  expect((await site.command("ping")).status).toBe(401);
  await open("");
  await page.getByText("last ping failed").waitFor();
  expect(await faultsOf(page)).toEqual([]);
  await page.getByRole("link", { name: "last ping failed" }).click();
  await page.getByLabel("Signing secret", { exact: true }).fill(SECRET);
  await click(page, "Save: Signing secret");
  expect(await page.content()).not.toContain(SECRET);
  expect(await page.content()).not.toContain("could not be verified");
  await page.getByText("last ping failed").waitFor();
  expect((await site.command("ping")).status).toBe(200);

  const first = (await site.publish({ copy: copy("rind finer, and pour slowly.") })).json.version;
  await edit();
  await typeInto(page, 0, "start", "G");
  await click(page, "Save");
  expect((await site.update({ basedOn: first, copy: copy("rind finer, and pour evenly.") })).status).toBe(
    409,
  );

  await open("");
  await page.getByRole("link", { name: "Compare" }).click();
  await page.getByText("Nothing overlaps").waitFor();
  expect(await faultsOf(page)).toEqual([]);
  await click(page, "Save the merged text");
  expect((await site.get("/blog/answers/sour")).text).toContain("<p>Grind finer, and pour evenly.</p>");

  const [reread] = (
    await site.command("site.export", { export: { what: "articles", paths: ["/answers/sour"] } })
  ).json.items;
  expect((await site.update({ basedOn: first, copy: copy("Stale.") })).status).toBe(409);
  expect(
    (await site.update({ basedOn: reread.version, copy: { ...reread.copy, directAnswer: "New." } })).status,
  ).toBe(200);
  await open("");
  await page.getByText("Nothing needs your attention").waitFor();
  expect(errors).toEqual([]);
});

test("an untouched save makes no version, and one typed letter changes one letter", async () => {
  const { site, page, errors, edit } = await signedIn();
  const sections = [
    {
      heading: "Kept",
      id: "kept",
      bodyHtml:
        '\n<table><tr><td colspan="2">a</td></tr></table>\r\n<iframe src="https://www.youtube.com/embed/x"></iframe>\0',
    },
    {
      heading: "Hostile",
      bodyHtml: '</textarea><img src="x" onerror="window.ran = 1"><script>window.ran = 1</script>',
    },
    {
      heading: "Plain",
      bodyHtml: "<p>ne two</p>\r\n<ul>\r\n  <li>It&#8217;s <a href='#kept'>here</a></li>\r\n</ul>",
      mood: "calm",
    },
  ];
  const text = copy("", {
    title: "",
    h1: " Two\nlines ",
    directAnswer: "a\rb",
    keyTakeaways: [""],
    sections,
  });
  await site.publish({
    category: "A\nB\0",
    datePublished: "2026-03-01T23:30:15-08:00",
    copy: text,
    translations: { de: text },
  });
  const before = site.stored();
  await edit();
  await page.getByText("▶ https://www.youtube.com/embed/x").waitFor();
  expect(await page.evaluate("window.ran")).toBeUndefined();
  await click(page, "Save");
  expect(site.stored()).toEqual(before);

  await typeInto(page, 2, "start", "O");
  await click(page, "Save");
  before.copy.sections[2].bodyHtml = sections[2].bodyHtml.replace("ne two", "One two");
  expect(site.stored().copy).toEqual(before.copy);
  expect(site.stored().translations).toEqual(before.translations);
  expect(errors).toEqual([]);
});

test("attributes never reach rich text, and survive an edit right beside them", async () => {
  const { site, page, errors, edit } = await signedIn();
  const html = (first) =>
    `<p class="wp-x" id="a"><a target="_blank" href="/x" onclick="ran()">${first}</a> two</p><ul><li style="color: red">three</li></ul>`;
  await site.publish({ copy: copy("", { sections: [{ heading: "A", bodyHtml: html("oe") }] }) });
  await edit();
  expect(await page.locator(".rich .prose").innerHTML()).not.toMatch(/wp-x|_blank|onclick|red/);
  await typeInto(page, 0, 2, "n");
  await click(page, "Save");
  expect(isSameHtml(site.stored().copy.sections[0].bodyHtml, html("one"))).toBe(true);
  expect(errors).toEqual([]);
});

test("a title and a first heading that repeat the headline follow it, and others do not", async () => {
  const { site, page, edit } = await signedIn();
  const text = (title, h1, heading) => copy("", { title, h1, sections: [{ heading, bodyHtml: "<p>a</p>" }] });
  await site.publish({ copy: text("Tpyo", "Tpyo", "Tpyo") });
  const fix = async (words) => {
    await edit();
    await page.getByRole("textbox", { name: "Headline", exact: true }).fill(words);
    await click(page, "Save");
  };
  await fix("Typo");
  expect(site.stored().copy).toMatchObject(text("Typo", "Typo", "Typo"));
  await site.edit({ copy: text("Own", "Typo", "") });
  await fix("Again");
  expect(site.stored().copy).toMatchObject(text("Own", "Again", ""));
});

test("a delivery that arrives while the editor is open is compared, and an overlap needs a choice", async () => {
  const { site, page, edit } = await signedIn({ viewport: { width: 390, height: 800 }, colorScheme: "dark" });
  await site.publish();
  await edit();
  await page.getByRole("textbox", { name: "Headline", exact: true }).fill("Why is my coffee sharp?");
  await site.update({ copy: copy("Grind much finer.", { h1: "Why is my coffee acidic?" }) });
  await click(page, "Save");
  await page.getByText("One overlap needs your choice").waitFor();
  expect(await faultsOf(page)).toEqual([]);
  await page.getByLabel("Edit it").first().check({ force: true });
  await page.getByLabel("Headline, edited").fill("Sharp or acidic?");
  await click(page, "Save the merged text");
  expect(site.stored().copy).toMatchObject({
    h1: "Sharp or acidic?",
    sections: [{ bodyHtml: "<p>Grind much finer.</p>" }],
  });
});

test("typed text survives a wish to leave, a validation error and an expired sign-in", async () => {
  const { site, page, edit } = await signedIn();
  await site.publish();
  await edit();
  await typeInto(page, 0, "end", " Precious.");
  const warnings = [];
  page.once("dialog", (dialog) => warnings.push(dialog.type()) && dialog.dismiss());
  await page.getByRole("link", { name: "Inbox" }).click({ noWaitAfter: true });
  await expect.poll(() => warnings, SOON).toEqual(["beforeunload"]);

  await page.locator("[name=path]").fill("/admin");
  await click(page, "Save");
  await page.getByText("is reserved").waitFor();
  await page.locator("[name=path]").fill("/answers/sour");
  site.db.sqlite.exec("delete from signIns");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByLabel("Password").fill(PASSWORD);
  await page.route("**/sign-in", (route) => route.fulfill({ status: 502 }), { times: 1 });
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").getByText("answered 502").waitFor();
  await click(page, "Sign in");
  expect(site.stored().copy.sections[0].bodyHtml).toBe("<p>Grind finer. Precious.</p>");
});

test("going back after a save puts no old words into a newer version", async () => {
  const { site, page, edit } = await signedIn();
  await site.publish();
  await edit();
  await typeInto(page, 0, "end", " Mine.");
  await click(page, "Save");
  const newer = await site.edit({ copy: copy("A colleague's fix.") });
  await page.goto(`${site.origin}/blog/admin`);
  await page.goBack();
  await click(page, "Save");
  expect(site.stored()).toEqual(newer);
});

test("a save that a proxy or the disk refuses leaves the page as it is", async () => {
  const { site, page, edit } = await signedIn();
  await site.publish();
  await edit();
  await page.getByRole("button", { name: "Add a takeaway" }).click();
  await page.keyboard.type("Precious.");
  const save = () => page.getByRole("button", { name: "Save", exact: true }).click();
  await page.route("**/articles/*", (route) => route.fulfill({ status: 413 }), { times: 1 });
  await save();
  await page.getByText("answered 413").waitFor();

  site.db.sqlite.exec(
    "create trigger full before insert on revisions begin select raise(fail, 'disk full'); end",
  );
  await save();
  await page.locator("#alert", { hasText: "disk full" }).waitFor();
  site.db.sqlite.exec("drop trigger full");
  await click(page, "Save");
  expect(site.stored().copy.keyTakeaways).toEqual(["Precious."]);
});

test("asterisks and underscores stay as they are typed or pasted", async () => {
  const { site, page, edit } = await signedIn();
  await site.publish();
  await edit();
  const words = " 2 * 3 * 4 in __init__";
  await typeInto(page, 0, "end", words);
  await page.locator(".rich .prose").evaluate(({ editor }, words) => editor.view.pasteText(words), words);
  await click(page, "Save");
  expect(site.stored().copy.sections[0].bodyHtml).toBe(`<p>Grind finer.${words}${words}</p>`);
});

test("an article is written, illustrated, reordered, previewed, published, translated and taken down", async () => {
  const { site, page, errors, open } = await signedIn();
  const upload = async (name) => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name, exact: true }).first().click(),
    ]);
    await chooser.setFiles({ name: "a.png", mimeType: "image/png", buffer: await png() });
  };
  page.on("dialog", (dialog) => dialog.accept("A teal wall"));
  await open("/articles/new");
  await page.getByRole("textbox", { name: "Headline", exact: true }).fill("Čerstvá káva");
  await typeInto(page, 0, "end", "Second.");
  await upload("Image");
  await page.locator(".rich img[alt='A teal wall']").waitFor();
  await upload("Upload: Cover");
  await page.locator(".image-field img").waitFor();
  await page.getByRole("button", { name: "Add a section" }).click();
  await page.getByRole("button", { name: "Source", exact: true }).last().click();
  await page.getByLabel("Section HTML").last().fill("<p>First.</p>");
  await page.getByRole("button", { name: "Move this section up" }).last().click();

  const [preview] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByRole("button", { name: "Preview" }).click(),
  ]);
  expect(await preview.locator(".prose").innerText()).toMatch(/First\.\s+Second\./);
  expect(site.rows("articles")).toEqual([]);
  await page.getByLabel("State").selectOption("live");
  await click(page, "Save");
  const path = `/blog/${encodeURI("čerstvá-káva")}`;
  expect((await site.get(path)).text).toMatch(
    /class="cover"[^]*First[^]*alt="A teal wall"[^>]*srcset="\/blog\/_postern/,
  );

  await page.getByLabel("language to add").fill("DE");
  await click(page, "Add a language");
  await page.getByRole("textbox", { name: "Headline", exact: true }).fill("Frischer Kaffee");
  await click(page, "Save");
  expect((await site.get(path.replace("/blog", "/blog/de"))).text).toContain("Frischer Kaffee");
  await page.getByLabel("State").selectOption("withdrawn");
  await page.getByLabel("Redirect to").fill("/");
  await click(page, "Save");
  expect((await site.get(path)).headers.location).toBe(`${site.origin}/blog`);
  expect(errors).toEqual([]);
});

test.each([
  ["light", 1280],
  ["dark", 390],
])("every screen is accessible, %s and %i pixels wide", async (colorScheme, width) => {
  const { site, page, errors, open } = await signedIn({ colorScheme, viewport: { width, height: 800 } });
  await site.publish({
    copy: copy("Text.", { keyTakeaways: ["One"], faq: [{ q: "Q", a: "A" }], sources: [{ title: "S" }] }),
  });
  const { id } = await site.edit({ copy: copy("Fixed.") });
  await site.update({ copy: copy("Theirs.") });
  await site.settings({ watchWords: ["Acme"] });
  await site.publish({
    id: "a2",
    path: "/answers/held",
    copy: copy("Ask Acme."),
    translations: { de: copy("Frag.") },
  });
  const held = site.stored("/answers/held").id;
  const plain =
    "articles articles/new connections connections/autopseo types paths topics redirects import settings users account backup audit-log nothing";
  for (const path of [
    "",
    ...plain.split(" "),
    `review/${held}`,
    `articles/${held}`,
    `articles/${held}/share`,
    ...["", "/history", "/conflict"].map((rest) => `articles/${id}${rest}`),
  ]) {
    await open(`/${path}`);
    expect(await faultsOf(page)).toEqual([]);
  }
  await click(page, "Sign out");
  expect(await faultsOf(page)).toEqual([]);
  expect(errors).toEqual([]);
});

test("an uploaded export is shown as a dry run, and then imported", async () => {
  const { site, page, errors, open } = await signedIn();
  await open("/import");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Choose a file" }).click(),
  ]);
  await chooser.setFiles({
    name: "můj blog.xml",
    mimeType: "text/xml",
    buffer: Buffer.from(wxr(item({ id: 1, content: "[poll id=1]" }))),
  });
  await page.getByText("[poll] was left as text").waitFor();
  await page.getByText("1 × live").click();
  await page.getByText("/2020/post-1").first().waitFor();
  expect(await faultsOf(page)).toEqual([]);
  expect(site.rows("articles")).toEqual([]);
  await click(page, "Import it");
  await page.getByRole("link", { name: "See the articles" }).waitFor();
  expect((await site.get("/blog/2020/post-1")).status).toBe(200);
  expect(errors).toEqual([]);
});

test("an owner goes through the Inbox by keys: approve, reject, then edit and approve", async () => {
  const { site, page, errors, open } = await signedIn();
  await site.settings({ watchWords: ["Acme"] });
  for (const name of ["one", "two", "three"])
    await site.publish({ id: name, path: `/answers/${name}`, copy: copy(`Ask Acme, ${name}.`) });
  const press = (key) => Promise.all([page.waitForEvent("load"), page.keyboard.press(key)]);
  const decide = async (key) => {
    await page.locator("#decide button:enabled").first().waitFor();
    await press(key);
  };
  await open("");
  await press("s");
  // The keys work with the focus inside the framed page too.
  await page.frameLocator("#page").locator("mark").click();
  await decide("a");
  await decide("r");
  await press("e");
  await typeInto(page, 0, "end", " Or us.");
  await click(page, "Save and approve");
  await page.getByText("Nothing needs your attention").waitFor();
  expect((await site.get("/blog/answers/one")).status).toBe(200);
  expect((await site.get("/blog/answers/two")).status).toBe(404);
  expect((await site.get("/blog/answers/three")).text).toContain("three. Or us.");
  expect(errors).toEqual([]);
});
