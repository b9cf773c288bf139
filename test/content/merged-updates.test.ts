import fc from "fast-check";
import { expect, test } from "vitest";
import { hiddenFields, signedInOwner } from "../support/owner.ts";
import { ALL_OPEN, sendAs } from "../support/platforms.ts";
import { copy, startSite } from "../support/site.ts";

function articleOn(site, slug) {
  const path = `/blog/${slug}`;
  const body = () => site.stored(path).copy.sections[0].bodyHtml;
  return {
    path,
    body,
    page: async () => (await site.get(path)).text,
    send: (words, fields = {}) =>
      sendAs(site, "generic", { id: slug, slug, title: "A", html: `<p>${words}</p>`, ...fields }),
    fix: (from, to) =>
      site.edit(
        {
          copy: {
            ...site.stored(path).copy,
            sections: [{ heading: "", bodyHtml: body().replace(from, to) }],
          },
        },
        path,
      ),
  };
}

async function withFix(settings = {}) {
  const site = await startSite({ env: ALL_OPEN });
  await site.settings(settings);
  const article = articleOn(site, "a");
  await article.send("Mind gravvity and wait three minutes.");
  await article.fix("gravvity", "gravity");
  return { site, ...article };
}

test("updates that do not touch the owner's fix are merged with it, again and again", async () => {
  const { site, send, page } = await withFix();
  expect((await send("Mind gravvity and wait four minutes.")).status).toBe(200);
  expect((await send("Mind gravvity and wait five minutes.")).status).toBe(200);
  expect(await page()).toContain("Mind gravity and wait five minutes.");
  expect(site.stored("/blog/a").editedHere).toBe(true);
  expect(site.rows("deliveryLog").at(-1).outcome).toContain("merged");
  expect((await send("Mind gravvitty and wait five minutes.")).status).toBe(409);
});

test("AutoPSEO, which can read the fix, still gets its 409", async () => {
  const site = await startSite();
  await site.publish({ copy: copy("Mind gravvity and wait three minutes.") });
  await site.edit({ copy: copy("Mind gravity and wait three minutes.") });
  expect((await site.update({ copy: copy("Mind gravvity and wait four minutes.") })).status).toBe(409);
});

test("the owner's move lasts through a merge", async () => {
  const { site, send } = await withFix();
  await site.edit({ path: "/mine" }, "/blog/a");
  expect((await send("Mind gravvity and wait four minutes.", { slug: "b" })).json.url).toBe(
    "https://example.com/mine",
  );
});

test("the owner's category lasts through one update after another", async () => {
  const site = await startSite({ env: ALL_OPEN });
  const { send, path } = articleOn(site, "a");
  await send("One.", { category: "Theirs" });
  await site.edit({ category: "Mine" }, path);
  for (const words of ["Two.", "Three.", "Three.", "Four."]) await send(words, { category: "Theirs" });
  expect(site.stored(path).copy.sections[0].bodyHtml).toBe("<p>Four.</p>");
  expect(site.stored(path).category).toBe("Mine");
});

test("a merged text is reviewed, and rejecting it keeps the fix for the next merge", async () => {
  const { site, send, page } = await withFix({ watchWords: ["casino"] });
  expect((await send("Mind gravvity and wait casino minutes.")).json.status).toBe("waiting");
  expect(await page()).toContain("Mind gravity and wait three minutes.");
  await site.reject("/blog/a");
  await send("Mind gravvity and wait three hours.");
  await site.approve("/blog/a");
  expect(await page()).toContain("Mind gravity and wait three hours.");
});

test("once the owner has kept their own words, the same overlap is not asked about again", async () => {
  const { site, send, page } = await withFix();
  await send("Mind weight and wait three minutes.");
  const owner = await signedInOwner(site);
  const { id, version } = site.stored("/blog/a");
  await owner.post(`/articles/${id}/conflict`, {
    ...hiddenFields(await owner.get(`/articles/${id}/conflict`)),
    all: "mine",
  });
  expect(site.stored("/blog/a").version).toBe(version);
  expect(site.rows("refusedHistory")).toMatchObject([{ text: expect.stringContaining("weight") }]);
  expect((await send("Mind weight and wait four minutes.")).status).toBe(200);
  expect(await page()).toContain("Mind gravity and wait four minutes.");
});

test("in random histories of fixes and updates, no fix is lost and no accepted change is dropped", async () => {
  const site = await startSite({ env: ALL_OPEN });
  await site.settings({ review: { generic: "off" } });
  const step = fc.record({
    who: fc.constantFrom("owner", "sender", "sender"),
    how: fc.constantFrom("replace", "add", "remove"),
    at: fc.nat(40),
  });
  const statuses = new Set();
  let histories = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (steps) => {
      const { send, fix, body, page } = articleOn(site, `h${++histories}`);
      const shown = () => body().match(/[wso]\d+x/g);
      let sent = Array.from({ length: 30 }, (_, index) => `w${index}x`);
      const [fixes, removed] = [new Set(), new Set()];
      await send(sent.join(" "));
      for (const [number, { who, how, at }] of steps.entries()) {
        const words = who === "owner" ? shown() : sent;
        const [old, fresh] = [words[at % words.length], `${who[0]}${number}x`];
        const instead = { replace: [fresh], add: [old, fresh], remove: [] }[how];
        const added = [];
        if (who === "owner") {
          await fix(new RegExp(`${old}( ?)`), instead.length > 0 ? `${instead.join(" ")}$1` : "");
          if (how !== "remove") fixes.add(fresh);
          if (how !== "add" && !fixes.delete(old)) removed.add(old);
        } else {
          const next = sent.flatMap((word) => (word === old ? instead : word));
          const { status } = await send(next.join(" "));
          statuses.add(status);
          // After a conflict this sender goes back to its accepted text, so that the history goes on.
          if (status === 200) sent = next;
          if (status === 200 && how !== "remove") added.push(fresh);
        }
        for (const word of added) expect(shown()).toContain(word);
        const live = await page();
        for (const word of fixes) expect(live).toContain(word);
        for (const word of removed) expect(shown()).not.toContain(word);
      }
    }),
    { seed: 7, numRuns: Number(process.env.HISTORIES ?? 60) },
  );
  expect([...statuses].toSorted()).toEqual([200, 409]);
});

test("a detail that first comes with a merged update is taken", async () => {
  const site = await startSite({ env: ALL_OPEN });
  const send = (content, fields = {}) => sendAs(site, "arvow", { id: 1, title: "A", content, ...fields });
  await send("<p>Mind gravvity and wait three minutes.</p>");
  await articleOn(site, "a").fix("gravvity", "gravity");
  await send("<p>Mind gravvity and wait four minutes.</p>", { keyword_seed: "waiting" });
  expect(site.stored("/blog/a").keyword).toBe("waiting");
});
