import { describe, expect, onTestFinished, test, vi } from "vitest";
import { SOON } from "../support/images.ts";
import { ALL_OPEN, PLATFORMS, sendAs } from "../support/platforms.ts";
import { copy, startSite } from "../support/site.ts";

const HOUR = 3_600_000;
const inHours = (hours) => new Date(Date.now() + hours * HOUR).toISOString();

function setClock(time) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(time), shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
}

describe("after a delivery that says it occurred next year", () => {
  async function start() {
    const site = await startSite();
    await site.publish({ copy: copy("First.") }, { occurredAt: inHours(365 * 24) });
    return site;
  }

  test("an update and a take-down at the real time apply", async () => {
    const site = await start();
    await site.update({ copy: copy("Second.") }, { occurredAt: inHours(0) });
    expect((await site.get("/answers/sour")).text).toContain("Second.");
    await site.unpublish({}, { occurredAt: inHours(0) });
    expect((await site.get("/answers/sour")).status).toBe(410);
  });

  test("a delivery from an hour ago is still outdated", async () => {
    const site = await start();
    await site.update({ copy: copy("Late.") }, { occurredAt: inHours(-1) });
    expect((await site.get("/answers/sour")).text).toContain("First.");
  });
});

test("a take-down or a hub from the future freezes nothing", async () => {
  const site = await startSite();
  const hub = (name) => ({ path: "/hub", value: { name } });
  await site.unpublish({}, { occurredAt: inHours(1) });
  await site.command("path.add", { path: hub("Old"), occurredAt: inHours(1) });
  await site.publish({}, { occurredAt: inHours(0) });
  await site.command("path.add", { path: hub("New"), occurredAt: inHours(0) });
  expect((await site.get("/answers/sour")).status).toBe(200);
  expect((await site.get("/hub")).text).toContain("New");
});

test.each(["aio-tracking", "outrank", "getautoseo", "rankyak", "rankpill"])(
  "a time from the future neither freezes nor dates an article from %s",
  async (sender) => {
    const site = await startSite({ env: ALL_OPEN });
    const send = (html, time) =>
      sendAs(site, sender, PLATFORMS[sender].body({ title: "A", slug: "a", html, time }));
    await send("<p>First.</p>", inHours(1000));
    await send("<p>Second.</p>", inHours(0));
    expect((await site.get("/blog/a")).text).toContain("Second.");
    expect(Date.parse(site.stored("/blog/a").datePublished)).toBeLessThanOrEqual(Date.now());
  },
);

test.each([
  ["America/Los_Angeles", "2030-03-01T07:59:00Z", "2030-03-01T08:00:00Z"],
  ["Pacific/Auckland", "2030-02-28T10:59:00Z", "2030-02-28T11:00:00Z"],
])(
  "in %s, an article scheduled for a day goes live at midnight there",
  async (timeZone, justBefore, midnight) => {
    setClock(justBefore);
    const site = await startSite({ env: ALL_OPEN });
    await site.settings({ timeZone });
    await site.put({ path: "/day", copy: copy(), status: "scheduled", datePublished: "2030-03-01" });
    await site.put({ path: "/now", copy: copy(), status: "scheduled", datePublished: justBefore });
    await expect.poll(async () => (await site.get("/now")).status, SOON).toBe(200);
    expect((await site.get("/day")).status).toBe(404);
    vi.setSystemTime(new Date(midnight));
    await expect.poll(async () => (await site.get("/day")).status, SOON).toBe(200);
  },
);

test("a bare day begins at the site's midnight, in structured data and in the feed", async () => {
  setClock("2030-03-01T08:30:00Z");
  const site = await startSite();
  await site.settings({ timeZone: "America/Los_Angeles" });
  await site.publish({ datePublished: "2030-03-01" });
  expect((await site.get("/answers/sour")).text).toContain('"datePublished":"2030-03-01T00:00:00-08:00"');
  expect((await site.get("/feed.xml")).text).toContain("Fri, 01 Mar 2030 08:00:00 GMT");
});

test("a delivery that is live at once shows no date that is still to come", async () => {
  const site = await startSite();
  await site.publish({ datePublished: "2099-01-01", dateModified: "2099-01-02" });
  expect((await site.get("/answers/sour")).text).not.toContain("2099");
});

test("publishing with a date that is still to come schedules, and never takes a live page down", async () => {
  const site = await startSite();
  expect((await site.put({ path: "/a", copy: copy(), datePublished: "2099-01-01" })).status).toBe(
    "scheduled",
  );
  expect((await site.edit({ status: "live" }, "/a")).datePublished).not.toContain("2099");
  await expect(site.edit({ datePublished: "2099-01-01" }, "/a")).rejects.toThrow("still to come");
});
