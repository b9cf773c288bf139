import { describe, expect, test } from "vitest";
import { FIELDS } from "../../src/content/articles/article-fields.ts";
import { hiddenFields, signedInOwner } from "../support/owner.ts";
import { ALL_OPEN, sendAs } from "../support/platforms.ts";
import { copy, startSite } from "../support/site.ts";

/** Each door changes the article at /a, and resolves to the refusal's text if there is one. */
const DOORS = {
  "article put": (site) => (changes) =>
    site.edit(changes, "/a").then(
      () => undefined,
      ({ message }) => message,
    ),
  async "the editor"(site) {
    const owner = await signedInOwner(site);
    return async (changes) => {
      const address = `/articles/${site.stored("/a").id}`;
      const shown = { ...hiddenFields(await owner.get(address)), h1: "A", path: "/a", lang: "en" };
      const answer = await owner.post(address, { ...shown, ...changes });
      return answer.status === 303 ? undefined : answer.text;
    };
  },
};

describe.each(Object.keys(DOORS))("through %s", (door) => {
  async function draft(fields = {}) {
    const site = await startSite();
    await site.put({ path: "/a", status: "draft", copy: { h1: "A" }, ...fields });
    return { site, save: await DOORS[door](site) };
  }

  test.each(["2020-03-01", "2020-03-01T08:00:00Z"])(
    "a draft dated %s keeps that date",
    async (datePublished) => {
      const { site, save } = await draft({ datePublished });
      await save({ status: "live" });
      expect(site.stored("/a")).toMatchObject({ status: "live", datePublished });
    },
  );

  test("a draft with no date of its own is dated when it is published", async () => {
    const { site, save } = await draft();
    const start = Date.now();
    await save({ status: "live" });
    expect(Date.parse(site.stored("/a").datePublished)).toBeGreaterThanOrEqual(start);
  });

  test("a draft cannot be scheduled for a time that has passed", async () => {
    const { save } = await draft();
    expect(await save({ status: "scheduled" })).toContain("still to come");
  });

  test.each([
    ["not a target", "A redirect leads to a path"],
    ["https://example.com/a", "cannot lead to itself"],
  ])("a redirect to %s is refused", async (redirectTo, cause) => {
    const { save } = await draft();
    expect(await save({ status: "withdrawn", redirectTo })).toContain(cause);
  });
});

test("article put names a field that it does not know", async () => {
  const site = await startSite();
  await expect(site.put({ path: "/a", copy: copy(), stauts: "draft" })).rejects.toThrow(
    "stauts: is not a field",
  );
  await expect(site.put({ path: "/a", copy: copy(), cover: { url: "/x", atl: "" } })).rejects.toThrow("atl");
  expect((await site.get("/a")).status).toBe(404);
});

test("what article get prints can be put back unchanged", async () => {
  const site = await startSite();
  await site.publish({ novelty: 1 });
  expect(await site.put(site.stored())).toEqual(site.stored());
});

test("the editor's form has every field of an article", async () => {
  const site = await startSite();
  const { text } = await (await signedInOwner(site)).get("/articles/new");
  const missing = FIELDS.filter(
    ({ name }) => !text.includes(`name="${name === "datePublished" ? "day" : name}"`),
  );
  expect(missing).toEqual([]);
});

describe("a sender's draft that the owner has published", () => {
  async function published() {
    const site = await startSite({ env: ALL_OPEN });
    const send = (status, words) =>
      sendAs(site, "generic", { id: 1, title: "A", html: `<p>${words}</p>`, status });
    await send("draft", "First.");
    await site.edit({ status: "live" }, "/blog/a");
    return { site, send };
  }

  test("stays live, with the new text, however often the draft comes again", async () => {
    const { site, send } = await published();
    await send("draft", "Second.");
    await send("draft", "Third.");
    expect((await site.get("/blog/a")).text).toContain("Third.");
  });

  test("goes down once the sender has published it too, and then makes it a draft", async () => {
    const { site, send } = await published();
    await send("live", "Second.");
    await send("draft", "Second.");
    expect((await site.get("/blog/a")).status).toBe(404);
  });
});

test("types that share an address share a list, and the sitemap names only lists that answer", async () => {
  const site = await startSite();
  const type = (key, path) => ({ key, name: key, path });
  await site.publish({ path: "/interviews/acme", type: type("companies", "/interviews/{company}") });
  await site.publish({
    id: "a2",
    path: "/interviews/acme/cook",
    type: type("roles", "/interviews/{company}/{role}"),
    datePublished: "2026-10-13",
    translations: { de: copy() },
  });
  expect((await site.get("/interviews")).text).toMatch(/"\/interviews\/acme\/cook".*"\/interviews\/acme"/s);
  const { text } = await site.get("/sitemap-lists-1.xml");
  const paths = Array.from(text.matchAll(/<loc>https:\/\/example.com(.*?)</g), ([, path]) => path);
  expect(paths.toSorted()).toEqual(["/", "/de", "/de/interviews", "/interviews"]);
  for (const path of paths) expect((await site.get(path)).status, path).toBe(200);
});
