import { json } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { png, sha256, SOON } from "../support/images.ts";
import { ALL_OPEN, sendAs } from "../support/platforms.ts";
import { copy, listen, startSite } from "../support/site.ts";

const start = (env = {}) => startSite({ env: { ...ALL_OPEN, ...env } });

test("an Outrank batch stores its good articles and names the bad", async () => {
  const site = await start();
  const articles = [
    { id: 1, title: "A", content_markdown: "**a**" },
    { id: 2, title: "B", slug: "..", content_html: "b" },
    null,
  ];
  const answer = await sendAs(site, "outrank", { event_type: "publish_articles", data: { articles } });
  expect(answer).toMatchObject({
    status: 200,
    json: { articles: [{ url: "https://example.com/blog/a" }], errors: [{ id: "2" }, { id: "number 3" }] },
  });
  expect((await site.get("/blog/a")).text).toContain("<strong>a</strong>");
});

const language = (code, fields = {}) => ({
  id: code,
  sourceArticleId: code === "en" ? null : "en",
  languageCode: code,
  title: `In ${code}`,
  slug: `in-${code}`,
  content_html: `<p>Text ${code}.</p>`,
  updatedAt: code === "en" ? "2026-05-02T00:00:00Z" : "2026-05-01T00:00:00Z",
  ...fields,
});

test.each(["en de fr", "de en fr", "de fr en"])(
  "GetAutoSEO's languages join in the order %s",
  async (order) => {
    const site = await start();
    const answered = {};
    for (const code of order.split(" "))
      answered[code] = new URL((await sendAs(site, "getautoseo", language(code))).json.url).pathname;
    await sendAs(site, "getautoseo", language("en", { content_html: "<p>Text en. More.</p>" }));
    await sendAs(
      site,
      "getautoseo",
      language("de", { content_html: "Old.", updatedAt: "2026-01-01T00:00:00Z" }),
    );
    expect(site.rows("articles")).toHaveLength(1);
    expect(site.stored("/blog/in-en").lang).toBe("en");
    for (const [code, path] of Object.entries(answered)) {
      const final = (await site.get(path)).headers.location?.replace("https://example.com", "") ?? path;
      expect((await site.get(final)).text).toContain(`Text ${code}.`);
    }
  },
);

test("translations that are refused one after another are all kept", async () => {
  const site = await start();
  await sendAs(site, "getautoseo", language("en"));
  await site.edit({ status: "withdrawn" }, "/blog/in-en");
  for (const code of ["de", "fr"])
    expect((await sendAs(site, "getautoseo", language(code))).status).toBe(409);
  expect(site.rows("refusedTexts")[0].delivered).toMatch(/Text de[^]*Text fr/);
});

test("GetAutoSEO's probes are answered, and its signature counts when it is sent", async () => {
  const site = await start();
  expect((await site.get("/webhooks/getautoseo")).status).toBe(200);
  expect(
    (await sendAs(site, "getautoseo", { event: "test" }, { headers: { "X-AutoSEO-Signature": "" } })).json,
  ).toEqual({ url: "https://example.com/" });
  expect(
    (await sendAs(site, "getautoseo", { event: "test" }, { headers: { "X-AutoSEO-Signature": "00" } }))
      .status,
  ).toBe(401);
});

test("RankYak's draft, future date and archiving each give their state", async () => {
  const site = await start();
  const send = async (status, fields = {}) => {
    const { json } = await sendAs(site, "rankyak", {
      status,
      article: { id: 1, title: "A", html: "x", ...fields },
    });
    return [Object.keys(json), site.stored("/blog/a").status, (await site.get("/blog/a")).status];
  };
  expect(await send("draft")).toEqual([[], "draft", 404]);
  expect(await send("published", { publish_at: "2099-01-01 08:00:00" })).toEqual([["url"], "scheduled", 404]);
  expect(await send("published", { publish_at: "2026-01-01 08:00:00" })).toEqual([["url"], "live", 200]);
  expect(await send("published", { archived_at: "2026-02-01 08:00:00" })).toEqual([
    ["url"],
    "withdrawn",
    410,
  ]);
  expect(site.stored("/blog/a").datePublished).toBe("2026-01-01T08:00:00+00:00");
});

test("images are copied with no change to the text or its version, the hero shows once, and JSON-LD is no text", async () => {
  const [hero, chart] = [await png("teal"), await png("red")];
  const { origin } = await listen((req, res) => res.end(req.url === "/hero" ? hero : chart));
  const site = await start({ POSTERN_FETCH: "any" });
  const content_html = `<script type="application/ld+json">{"leak":1}</script><h1>A</h1><p><img src="${origin}/hero"></p><h3>Asked?</h3><img src="${origin}/chart">`;
  const mainEntity = ["Asked?", "New?"].map((name) => ({ name, acceptedAnswer: { text: "Yes." } }));
  await sendAs(site, "babylovegrowth", {
    id: 1,
    title: "A",
    content_html,
    heroImageUrl: `${origin}/hero`,
    faqJsonLd: { mainEntity },
  });
  const stored = site.stored("/blog/a");
  const shown = async () =>
    Array.from((await site.get("/blog/a")).text.matchAll(/<img[^>]* src="([^"]*)/g), ([, src]) => src);
  await expect
    .poll(shown, SOON)
    .toEqual([hero, chart].map((image) => `/_postern/media/${sha256(image)}-900.webp`));
  expect(site.stored("/blog/a")).toEqual(stored);
  expect(stored.copy.faq).toEqual([{ q: "New?", a: "Yes." }]);
  expect((await site.get("/blog/a")).text).not.toContain("leak");
});

test("the generic webhook takes a Standard Webhooks signature, whose id names the delivery", async () => {
  const GENERIC_SECRET = `whsec_${btoa("a key of some length")}`;
  const site = await start({ GENERIC_SECRET });
  const send = (id, fields, age = 0) => {
    const [body, time] = [JSON.stringify({ id: 1, ...fields }), Math.floor(Date.now() / 1000) - age];
    const signature = new Webhook(GENERIC_SECRET).sign(id, new Date(time * 1000), body);
    return site.post(
      body,
      { "webhook-id": id, "webhook-timestamp": time, "webhook-signature": `v1,old ${signature}` },
      "generic",
    );
  };
  const first = { title: "Káva", markdown: "One" };
  expect((await send("a", first, 400)).status).toBe(401);
  expect((await send("a", first)).json).toEqual({
    id: "1",
    url: "https://example.com/blog/k%C3%A1va",
    status: "live",
  });
  expect((await send("b", { status: "withdrawn" })).json.status).toBe("withdrawn");
  await send("a", first);
  expect((await site.get("/blog/k%C3%A1va")).status).toBe(410);
});

test("once turned on, IndexNow hears in one batch of every change but AutoPSEO's, also after a failure", async () => {
  const heard = [];
  const { origin } = await listen(async (req, res) =>
    res.writeHead(heard.push(await json(req)) === 1 ? 429 : 202).end(),
  );
  const site = await start({ POSTERN_FETCH: "any", POSTERN_INDEXNOW_URL: origin });
  await site.put({ path: "/before", copy: copy() });
  await site.settings({ indexNow: true });
  await site.publish();
  await site.put({ path: "/draft", status: "draft", copy: copy() });
  await site.edit({ path: "/after" }, "/before");
  await sendAs(site, "generic", { id: 1, title: "A", html: "x" });
  await expect.poll(() => heard.length, SOON).toBe(2);
  const { indexNow } = (await site.command("ping")).json.autopseo;
  expect(heard[1]).toEqual({
    host: "example.com",
    ...indexNow,
    urlList: ["/after", "/before", "/blog/a"].map((path) => `https://example.com${path}`),
  });
  await expect.poll(() => [site.rows("jobs"), site.rows("announcements")], SOON).toEqual([[], []]);
});

test("a bearer token that decodes to a short key signs nothing", async () => {
  const GENERIC_SECRET = "a!b@#$%^&*(){}[]<>?!@#$%";
  const site = await start({ GENERIC_SECRET });
  const key = Buffer.from(GENERIC_SECRET, "base64");
  const [body, time] = [JSON.stringify({ id: 1, title: "A", html: "a" }), Math.floor(Date.now() / 1000)];
  const signature = new Webhook(key.toString("base64")).sign("a", new Date(time * 1000), body);
  const headers = { "webhook-id": "a", "webhook-timestamp": time, "webhook-signature": signature };
  expect((await site.post(body, headers, "generic")).status).toBe(401);
});
