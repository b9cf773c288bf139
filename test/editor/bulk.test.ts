import { expect, test, vi } from "vitest";
import { byUser } from "../../src/content/articles/writer.ts";
import { SiteUrl } from "../../src/content/values/site-url.ts";
import { confirmBulkAction, stopBulkAction } from "../../src/content/write/bulk.ts";
import { deleteArticle } from "../../src/content/write/delete.ts";
import { saveEdit } from "../../src/content/write/edit.ts";
import { Db } from "../../src/db/db.ts";
import { signedInOwner } from "../support/owner.ts";
import { copy, startSite } from "../support/site.ts";

async function start() {
  const site = await startSite();
  const owner = await signedInOwner(site);
  const propose = async (kind, query = "") =>
    (await owner.post(`/articles/bulk${query}`, { kind, all: "on" })).headers.location.replace("/admin", "");
  const confirm = async (address, fields = {}) => {
    await owner.post(address, fields);
    return (await owner.get(address)).text;
  };
  const act = async (kind, fields = {}) => confirm(await propose(kind), fields);
  const add = (path, fields = {}) => site.put({ path, copy: copy(), ...fields });
  const found = async (query) => {
    const { text } = await owner.get(`/articles?${new URLSearchParams(query).toString()}`);
    return Array.from(text.matchAll(/class="path">(.*?)</g), ([, path]) => path);
  };
  return { site, owner, propose, confirm, act, add, found };
}

test("an action reaches the articles that were counted, and none that came later", async () => {
  const { site, owner, propose, confirm, add } = await start();
  await add("/junk", { copy: copy("Casino.") });
  await add("/good");
  const address = await propose("takeDown", "?q=casino");
  expect((await owner.get(address)).text).toContain("Take down 1 article?");
  expect((await site.get("/junk")).status).toBe(200);
  await add("/later", { copy: copy("Casino.") });
  expect(await confirm(address)).toContain("1 taken down.");
  expect((await site.get("/junk")).status).toBe(410);
  expect((await site.get("/later")).status).toBe(200);
  expect((await site.get("/good")).status).toBe(200);
});

test("all that match goes past the first thousand", async () => {
  const { site, owner, propose, found } = await start();
  const siteUrl = new SiteUrl("https://example.com");
  await site.db.write(() => {
    for (let n = 0; n < 2010; n++)
      saveEdit(
        site.db,
        siteUrl,
        { path: `/n${n}`, copy: copy(n < 2005 ? "Casino." : "Tea.") },
        byUser("owner"),
      );
  });
  expect((await owner.get(await propose("takeDown", "?q=casino"))).text).toContain(
    "Take down 2,005 articles?",
  );
  expect((await found({ q: "casino" }))[0]).toBe("/n2004");
});

test("confirming again does nothing more", async () => {
  const { site, propose, confirm, add } = await start();
  await add("/a");
  const address = await propose("takeDown");
  await Promise.all([confirm(address), confirm(address)]);
  await site.edit({ status: "live" }, "/a");
  expect(await confirm(address)).toContain("1 taken down.");
  expect((await site.get("/a")).status).toBe(200);
});

test("publishing judges a sender's text, and says what waits, is scheduled or failed", async () => {
  const { site, act, add } = await start();
  await site.publish({ copy: copy("As an AI language model, I cannot taste.") });
  await site.edit({ status: "draft" });
  await add("/ready", { status: "draft" });
  await add("/soon", { status: "draft", datePublished: "2099-01-02" });
  await add("/taken", { status: "draft" });
  await add("/taken");
  const result = await act("publish");
  expect(result).toContain("1 published. 1 needed no change. 1 waiting. 1 scheduled. 1 could not be done.");
  expect(result).toContain("It waits for review.");
  expect(result).toContain("Due 2099-01-02");
  expect(result).toContain("Another live article is at /taken.");
  expect((await site.get("/answers/sour")).status).toBe(404);
  expect((await site.get("/ready")).status).toBe(200);
});

test("publishing does not undo a rejection", async () => {
  const { site, act } = await start();
  await site.publish({ copy: copy("As an AI language model, I cannot taste.") });
  await site.reject();
  expect(await act("publish")).toContain("It was rejected.");
  expect((await site.get("/answers/sour")).status).toBe(404);
});

test.each([
  ["tags", { how: "add", tags: "tea, Gear," }, ["Tea", "Milk", "Gear"]],
  ["tags", { how: "remove", tags: " TEA" }, ["Milk"]],
  ["tags", { how: "replace", tags: "Gear" }, ["Gear"]],
  ["category", { category: " Guides " }, "Guides"],
  ["author", { author: "" }, null],
])("%s can be changed by %j", async (kind, fields, expected) => {
  const { site, act, add } = await start();
  await add("/a", { tags: ["Tea", "Milk"], author: "Staff" });
  await act(kind, fields);
  expect(site.stored("/a")[kind]).toEqual(expected);
});

test("an action needs articles, and adding tags needs a tag", async () => {
  const { owner, propose, add } = await start();
  await add("/a");
  expect((await owner.post("/articles/bulk", { kind: "publish" })).text).toContain("No article is chosen.");
  expect((await owner.post("/articles/bulk?q=%3F", { kind: "publish", all: "on" })).status).toBe(422);
  expect((await owner.post(await propose("tags"), { how: "add", tags: " , " })).text).toContain(
    "Tags: name at least one",
  );
});

test("only an owner may delete", async () => {
  const { site, owner, propose, confirm, add } = await start();
  await add("/a");
  const address = await propose("delete");
  const become = (role) => site.db.sqlite.prepare("update users set role = ?").run(role);
  become("editor");
  expect((await owner.post("/articles/bulk", { kind: "delete", all: "on" })).status).toBe(403);
  expect((await owner.post(address)).status).toBe(403);
  become("owner");
  expect((await owner.get(address)).text).toMatch(/snapshot|backup/i);
  expect(await confirm(address)).toContain("1 deleted.");
  expect(site.rows("articles")).toEqual([]);
});

test("an article that was deleted meanwhile is accounted for", async () => {
  const { site, propose, confirm, add } = await start();
  const { id } = await add("/a");
  const address = await propose("takeDown");
  await site.db.write(() => deleteArticle(site.db, id, byUser("owner")));
  expect(await confirm(address)).toContain("1 had been deleted meanwhile.");
});

test("a confirmed action carries on after a restart", async () => {
  const { site, propose, add } = await start();
  await add("/a");
  const id = (await propose("takeDown")).split("/").at(-1);
  await site.stop();
  const db = await Db.open(site.dataDir);
  await db.write(() => confirmBulkAction(db, id, {}, "owner"));
  await db.close();
  const again = await startSite({ dataDir: site.dataDir });
  await vi.waitFor(async () => expect((await again.get("/a")).status).toBe(410), 5000);
});

test("a stopped action names the articles that it left alone", async () => {
  const { site, propose, confirm, add } = await start();
  await add("/a");
  const address = await propose("takeDown");
  const id = address.split("/").at(-1);
  await site.db.write(() => {
    confirmBulkAction(site.db, id, {}, "owner");
    stopBulkAction(site.db, id);
  });
  expect(await confirm(address)).toMatch(/1 left alone[^]*>\/a</);
  expect((await site.get("/a")).status).toBe(200);
});

test("the list's search finds slugs, former addresses, hosts and waiting words", async () => {
  const { site, add, found } = await start();
  await add("/other", { copy: copy("An example of spam, and answers.") });
  await site.publish({
    path: "/answers/old-name",
    copy: copy('<a href="https://www.spam.example/x">Buy</a>'),
  });
  await site.edit({ path: "/answers/žluť" }, "/answers/old-name");
  const searches = [
    "žluť",
    "old-name",
    "/answers/old-name/",
    "https://example.com/answers/old-name?utm=1",
    "www.example.com/answers/%C5%BElu%C5%A5",
    "https://earlier.example/answers/old-name",
    "Spam.example",
    "https://spam.example/other",
  ];
  for (const q of searches) expect.soft(await found({ q }), q).toEqual(["/answers/žluť"]);
  expect(await found({ q: "answers" })).toEqual(["/other"]);
});

test("the owner finds the words of an update only while it waits, and readers never do", async () => {
  const { site, found } = await start();
  await site.publish();
  await site.update({ copy: copy("As an AI language model, I like zebras.") });
  expect(await found({ q: "zebras" })).toEqual(["/answers/sour"]);
  expect((await site.get("/search?q=zebras")).text).not.toContain("/answers/sour");
  await site.reject();
  expect(await found({ q: "zebras" })).toEqual([]);
});

test("the list shows when a scheduled article is due, in the site's time", async () => {
  const { site, owner, add } = await start();
  await site.settings({ timeZone: "Europe/Prague" });
  await add("/a", { status: "scheduled", datePublished: "2099-01-02T08:00:00Z" });
  expect((await owner.get("/articles")).text).toContain(">2099-01-02 09:00<");
});

test("an edit counts as edited here for good, and a rejection or a new author does not", async () => {
  const { site, add, found } = await start();
  await add("/mine");
  await site.publish();
  await site.update({ copy: copy("As an AI language model, I cannot taste.") });
  await site.reject();
  await site.edit({ author: "Staff" });
  expect(await found({ edited: "on" })).toEqual([]);
  await site.edit({ category: "Gear" }, "/mine");
  await site.edit({ copy: copy("Fixed.") });
  await site.update({ copy: copy("Fixed."), basedOn: site.stored().version });
  expect(site.rows("articles").find(({ source }) => source === "autopseo").unseenEdit).toBeNull();
  expect(await found({ edited: "on" })).toEqual(["/answers/sour", "/mine"]);
});

test("taking down what its sender has withdrawn keeps the sender from bringing it back", async () => {
  const { site, act } = await start();
  await site.publish();
  await site.unpublish();
  expect(await act("takeDown")).toContain("1 taken down.");
  expect((await site.update()).status).toBe(409);
});
