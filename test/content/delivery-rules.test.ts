import { describe, expect, test } from "vitest";
import { article, copy, envelope, startSite } from "../support/site.ts";

const URL = "https://example.com/answers/sour";
const GERMAN = { de: copy("Feiner mahlen.") };
const EARLY = { occurredAt: "2026-01-01T00:00:00Z" };

/** An article that the owner has fixed since the sender last saw it. */
async function withUnseenEdit(changes = { copy: copy("Fixed.") }) {
  const site = await startSite();
  const sent = (await site.publish()).json.version;
  const edited = (await site.edit(changes)).version;
  const page = async () => (await site.get("/answers/sour")).text;
  return { site, sent, edited, page };
}

test("rule 1: a delivery that fails at its last step leaves nothing behind", async () => {
  const site = await startSite();
  site.db.sqlite.exec("create trigger broken before insert on receipts begin select raise(abort, 'no'); end");
  expect((await site.publish()).status).toBe(503);
  for (const table of ["articles", "revisions", "addresses", "pages", "senderRecords", "types"]) {
    expect(site.rows(table)).toEqual([]);
  }
});

test("rule 2: a repeat gets the first answer and changes nothing, even after a local edit", async () => {
  const site = await startSite();
  const delivery = envelope("article.published", { article: article() });
  const [first, raced] = await Promise.all([site.deliver(delivery), site.deliver(delivery)]);
  expect(first.json).toEqual({ ok: true, url: URL, urls: [URL], version: expect.any(String) });
  expect(raced.json).toEqual(first.json);
  const edited = await site.edit({ copy: copy("Fixed.") });
  expect((await site.deliver(delivery)).json).toEqual(first.json);
  expect(site.stored()).toEqual(edited);
});

describe("rule 3: order", () => {
  test("an older delivery changes nothing", async () => {
    const site = await startSite();
    await site.publish();
    const late = await site.update({ rev: 9, copy: copy("Old.") }, EARLY);
    expect(late.status).toBe(200);
    expect(late.json.urls).toEqual([]);
    expect((await site.get("/answers/sour")).text).toContain("Grind finer.");
  });

  test("rev decides within one moment, and a tie is applied", async () => {
    const site = await startSite();
    await site.publish({ rev: 2 }, EARLY);
    expect((await site.update({ rev: 1, copy: copy("Lower.") }, EARLY)).json.urls).toEqual([]);
    expect((await site.update({ rev: 2, copy: copy("Tied.") }, EARLY)).json.urls).toEqual([URL]);
  });

  test("a late publish cannot undo a take-down, even of an id never seen", async () => {
    const site = await startSite();
    expect((await site.unpublish()).json).toEqual({ ok: true, urls: [] });
    expect((await site.publish({}, EARLY)).json.urls).toEqual([]);
    expect((await site.get("/answers/sour")).status).toBe(404);
  });

  test("a late take-down changes nothing, and a re-publish may repeat its rev and hash", async () => {
    const site = await startSite();
    await site.publish({ contentHash: "h" });
    await site.unpublish();
    await site.update({ contentHash: "h" });
    expect((await site.unpublish({}, EARLY)).json.urls).toEqual([]);
    expect((await site.get("/answers/sour")).status).toBe(200);
  });
});

describe("rule 4: a conflict is a local edit that the sender has not seen", () => {
  test.each([{ copy: copy("Fixed.") }, { translations: GERMAN }, { path: "/moved" }, { category: "Mine" }])(
    "an edit of %j refuses a missing, unknown or older basedOn",
    async (changes) => {
      const { site, sent, edited } = await withUnseenEdit(changes);
      for (const basedOn of [undefined, "unknown", sent]) {
        const answer = await site.update({ basedOn, copy: copy("New.") });
        expect(answer.status).toBe(409);
        expect(answer.json.error).toBe("conflict");
      }
      expect((await site.publish({ copy: copy("New.") })).status).toBe(409);
      expect(site.stored().version).toBe(edited);
      expect((await site.update({ basedOn: edited, copy: copy("New.") })).status).toBe(200);
    },
  );

  test("a stale basedOn that comes of a lost answer is accepted", async () => {
    const { site, edited, page } = await withUnseenEdit();
    await site.update({ basedOn: edited, copy: copy("Second.") });
    expect((await site.update({ basedOn: edited, copy: copy("Third.") })).status).toBe(200);
    expect(await page()).toContain("Third.");
  });

  test("a cover is no edit", async () => {
    const { site, sent } = await withUnseenEdit({ cover: { url: "https://example.com/mine.jpg" } });
    expect((await site.update({ basedOn: sent, copy: copy("New.") })).status).toBe(200);
    expect(site.stored().cover.url).toBe("https://example.com/mine.jpg");
  });
});

describe("rule 5: two texts that threaten no edit", () => {
  test("the sender's last text again leaves the edit, and makes the page live", async () => {
    const { site, page } = await withUnseenEdit({ copy: copy("Fixed."), category: "Mine" });
    await site.unpublish();
    expect((await site.publish({ category: "Theirs" })).json.urls).toEqual([URL]);
    expect(await page()).toContain("Fixed.");
    expect(site.stored().category).toBe("Mine");
  });

  test("our own text counts the edit as seen", async () => {
    const { site, sent, edited } = await withUnseenEdit();
    expect((await site.update({ basedOn: sent, copy: copy("Fixed.") })).json.version).toBe(edited);
    expect((await site.update({ basedOn: sent, copy: copy("New.") })).status).toBe(200);
  });
});

test("rule 6: no answer carries a version with an unseen edit in it", async () => {
  const { site, sent, page } = await withUnseenEdit();
  expect((await site.publish()).json.version).toBe(sent);
  expect((await site.update({ copy: copy("Old.") }, EARLY)).json.version).toBe(sent);
  expect((await site.update({ basedOn: sent, copy: copy("New.") })).status).toBe(409);
  expect(await page()).toContain("Fixed.");
});

test("rule 7: a refused text is kept, never public, until a newer one is accepted", async () => {
  const { site, edited, page } = await withUnseenEdit();
  await site.update({ copy: copy("Refused.") });
  expect(site.rows("refusedTexts")[0].delivered).toContain("Refused.");
  expect(await page()).not.toContain("Refused.");
  expect(site.rows("revisions").map(({ writer }) => writer)).toEqual(["autopseo", "owner"]);
  await site.update({ basedOn: edited, copy: copy("Accepted.") });
  expect(site.rows("refusedTexts")).toEqual([]);
});

test("rule 8: the version changes only when the article does", async () => {
  const site = await startSite();
  const { version } = (await site.publish({ translations: GERMAN })).json;
  expect((await site.put(site.stored())).version).toBe(version);
  expect((await site.update({ rev: 2, translations: GERMAN })).json).toMatchObject({ version, urls: [] });
  const elsewhere = await startSite();
  expect((await elsewhere.publish({ translations: GERMAN })).json.version).not.toBe(version);
});

describe("rule 9: unpublish", () => {
  test("finds the article by id, hides every language and keeps the text", async () => {
    const site = await startSite();
    await site.publish({ translations: GERMAN });
    expect((await site.unpublish({ id: "other", path: "/answers/sour" })).json.urls).toEqual([]);
    const answer = await site.unpublish({ path: "/wrong" });
    expect(answer.json).toEqual({ ok: true, urls: [URL, "https://example.com/de/answers/sour"] });
    expect((await site.get("/answers/sour")).status).toBe(410);
    expect((await site.get("/de/answers/sour")).status).toBe(410);
    expect((await site.get("/")).text).not.toContain("sour");
    expect(site.stored().copy.sections[0].bodyHtml).toContain("Grind finer.");
  });

  test.each([
    ["/answers/цены", 301, "https://example.com/answers/%D1%86%D0%B5%D0%BD%D1%8B"],
    ["/", 301, "https://example.com/"],
    ["https://other.example/é?a=1", 301, "https://other.example/%C3%A9?a=1"],
    ["javascript:alert(1)", 410, undefined],
    ["//other.example", 410, undefined],
    ["/a\r\nX-Injected: 1", 410, undefined],
    [7, 410, undefined],
    ["/answers/sour", 410, undefined],
    [URL, 410, undefined],
  ])("redirectTo %j gives %i", async (redirectTo, status, location) => {
    const site = await startSite();
    await site.publish();
    await site.unpublish({ redirectTo });
    const page = await site.get("/answers/sour");
    expect(page.status).toBe(status);
    expect(page.headers.location).toEqual(location);
  });

  test("a longer cycle gives 410", async () => {
    const site = await startSite();
    await site.publish();
    await site.publish({ id: "a2", path: "/b" });
    await site.unpublish({ redirectTo: "/b" });
    await site.unpublish({ id: "a2", redirectTo: "/answers/sour" });
    expect((await site.get("/b")).status).toBe(410);
  });
});

test.each([
  ["withdrawn", 410],
  ["draft", 404],
])("rule 10: an article that the owner made %s stays so", async (status, answer) => {
  const { site, edited } = await withUnseenEdit({ status });
  await site.unpublish();
  expect((await site.publish()).json.error).toBe("conflict");
  expect((await site.update({ basedOn: edited, copy: copy("New.") })).json.error).toBe("conflict");
  expect((await site.get("/answers/sour")).status).toBe(answer);
  await site.edit({ status: "live" });
  expect((await site.update({ copy: copy("New.") })).status).toBe(200);
});

describe("rule 11: moves", () => {
  test("every former address reaches the live page in one hop", async () => {
    const site = await startSite();
    for (const slug of ["prices", "pricing", "costs"])
      await site.update({ path: `/${slug}`, translations: GERMAN });
    const { urls } = (await site.update({ path: "/prices" })).json;
    expect(urls.toSorted()).toEqual(
      ["/costs", "/de/costs", "/prices"].map((path) => `https://example.com${path}`),
    );
    expect((await site.get("/prices")).status).toBe(200);
    for (const path of ["/pricing", "/costs", "/de/prices", "/de/costs"]) {
      expect((await site.get(path)).headers.location).toBe("https://example.com/prices");
    }
  });

  test("a live page wins over a redirect and a 410", async () => {
    const site = await startSite();
    await site.publish({ path: "/a" });
    await site.update({ path: "/b" });
    await site.unpublish();
    for (const path of ["/a", "/b"]) {
      await site.publish({ id: path, path });
      expect((await site.get(path)).status).toBe(200);
    }
  });

  test("the owner's move lasts until the sender moves the article itself", async () => {
    const { site, edited } = await withUnseenEdit({ path: "/mine" });
    expect((await site.update({ basedOn: edited, copy: copy("New.") })).json.url).toBe(
      "https://example.com/mine",
    );
    expect((await site.update({ path: "/theirs" })).json.url).toBe("https://example.com/theirs");
  });
});

describe("rule 12: a held path is never overwritten", () => {
  test.each(["/answers/sour", "/de/answers/sour"])(
    "another source's article at %s gives 409",
    async (path) => {
      const site = await startSite();
      await site.put({ path, copy: copy("Mine.") });
      const answer = await site.publish({ translations: GERMAN });
      expect(answer.status).toBe(409);
      expect(answer.json.error).toBe("path_taken");
      expect((await site.get(path)).text).toContain("Mine.");
    },
  );

  test("the sender's own gives 503, and the retry succeeds after its take-down", async () => {
    const site = await startSite();
    await site.publish();
    const successor = envelope("article.published", { article: article({ id: "a2" }) });
    expect((await site.deliver(successor)).json.error).toBe("unavailable");
    await site.unpublish();
    expect((await site.deliver(successor)).status).toBe(200);
  });
});
