import { describe, expect, onTestFinished, test, vi } from "vitest";
import { clearAlert, raiseAlert } from "../../src/alerts/alerts.ts";
import { send } from "../../src/alerts/messages/send.ts";
import { needsOwner } from "../../src/alerts/needs-owner.ts";
import { readConfig } from "../../src/config.ts";
import { enqueue } from "../../src/jobs/queue.ts";
import { SOON } from "../support/images.ts";
import { mailReceiver, webhookReceiver } from "../support/receivers.ts";
import { copy, listen, startSite } from "../support/site.ts";

const MINUTE = 60_000;
const until = (read) => expect.poll(read, SOON);
const jobsOf = (site) => site.rows("jobs").filter(({ kind }) => kind === "message");
const failures = (site) => needsOwner(site.db).filter(({ kind }) => kind === "messages");

/** Raises alerts through a second connection, as a command does. */
const raise = (site, titles, fields = {}) =>
  site.db.write(() => {
    for (const title of titles)
      raiseAlert(site.db, { key: title, kind: "test", title, advice: "Look.", link: "/topics", ...fields });
  });

function skip(ms) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

async function allSent(site, receiver, count) {
  await until(() => receiver.got).toHaveLength(count);
  await until(() => jobsOf(site)).toEqual([]);
}

async function siteThatHasSent(fields = {}) {
  const receiver = await webhookReceiver();
  const site = await startSite({ env: receiver.env });
  await raise(site, ["First"], fields);
  await allSent(site, receiver, 1);
  return { site, receiver };
}

describe.each([
  ["webhook", webhookReceiver],
  ["mail", mailReceiver],
])("by %s", (channel, startReceiver) => {
  test("a waiting article is told of with a link to its review, though fetching is off", async () => {
    const receiver = await startReceiver();
    const site = await startSite({ env: receiver.env, siteUrl: "https://example.com/blog" });
    await site.settings({ review: { autopseo: "all" } });
    await site.publish({ copy: copy("Words.", { title: "Kyselá káva", h1: "Kyselá káva" }) });
    await allSent(site, receiver, 1);
    expect(receiver.got[0].text).toContain("Kyselá káva");
    expect(receiver.got[0].text).toContain(`https://example.com/blog/admin/review/${site.stored().id}`);
  });

  test("a receiver that keeps refusing shows in the Inbox, and gets the message once it is back", async () => {
    const receiver = Object.assign(await startReceiver(), { mode: "refuse" });
    const site = await startSite({ env: receiver.env });
    await raise(site, ["First"]);
    await until(() => jobsOf(site)[0]?.attempts).toBe(1);
    site.db.sqlite.exec("update jobs set attempts = 100, dueAt = 0");
    await until(() => jobsOf(site)[0].attempts).toBe(101);
    await until(() => failures(site)).toHaveLength(1);
    expect(JSON.stringify([failures(site), jobsOf(site), site.logged])).not.toContain("s3cret");

    receiver.mode = "accept";
    skip(16 * MINUTE);
    await allSent(site, receiver, 1);
    expect(receiver.got[0].text).toContain("1 thing needs you");
    expect(failures(site)).toEqual([]);
  });

  test("a receiver that hangs holds up neither a delivery nor a stop, and gets the message after a restart", async () => {
    const receiver = Object.assign(await startReceiver(), { mode: "hang" });
    const site = await startSite({ env: receiver.env });
    await raise(site, ["First"]);
    await until(() => receiver.tries).toBe(1);
    expect((await site.publish()).status).toBe(200);
    await site.stop();

    receiver.mode = "accept";
    await allSent(await startSite({ env: receiver.env, dataDir: site.dataDir }), receiver, 1);
    expect(receiver.got[0].text).toContain("First");
  });

  test("a receiver that runs out of time has failed", async () => {
    const receiver = Object.assign(await startReceiver(), { mode: "hang" });
    const limit = new AbortController();
    const sending = send(channel, Object.values(receiver.env), messageWith(["First"]), limit.signal);
    await until(() => receiver.tries).toBe(1);
    limit.abort();
    await expect(sending).rejects.toThrow("did not answer in time");
  });
});

test("a failing webhook neither stops nor repeats the mail", async () => {
  const [webhook, mail] = [Object.assign(await webhookReceiver(), { mode: "refuse" }), await mailReceiver()];
  const site = await startSite({ env: { ...webhook.env, ...mail.env } });
  await raise(site, ["First"]);
  await until(() => mail.got).toHaveLength(1);
  webhook.mode = "accept";
  await allSent(site, webhook, 1);
  expect(mail.tries).toBe(1);
});

test("what follows within five minutes is one digest, without what was told of or dealt with", async () => {
  const { site, receiver } = await siteThatHasSent();
  await raise(site, ["Second", "Mended"]);
  await until(() => jobsOf(site)).toHaveLength(1);
  expect((jobsOf(site)[0].dueAt - site.rows("messages")[0].sentAt) / MINUTE).toBeCloseTo(5, 1);
  await raise(site, ["Third"]);
  await site.db.write(() => clearAlert(site.db, "Mended"));
  skip(5 * MINUTE);
  await allSent(site, receiver, 2);
  expect(receiver.got[1].text.match(/(?<=• ).*/g)).toEqual(["Second", "Third"]);
});

test("strangers cause one message a day, and what they caused meanwhile is told of then", async () => {
  const { site, receiver } = await siteThatHasSent({ byStranger: true });
  await raise(site, ["Forged"], { byStranger: true });
  skip(23 * 60 * MINUTE);
  await raise(site, ["Real"]);
  await allSent(site, receiver, 2);
  expect(receiver.got[1].text.match(/(?<=• ).*/g)).toEqual(["Real"]);
  skip(61 * MINUTE);
  await allSent(site, receiver, 3);
  expect(receiver.got[2].text.match(/(?<=• ).*/g)).toEqual(["Forged"]);
});

test("images that hang do not delay a message", async () => {
  const receiver = await webhookReceiver();
  let hanging = 0;
  const { origin } = await listen(() => hanging++);
  const site = await startSite({ env: { ...receiver.env, POSTERN_FETCH: "any" } });
  await site.db.write(() => {
    for (const url of ["a", "b", "c", "d", "e"].map((name) => `${origin}/${name}.png`))
      enqueue(site.db, "image", url, { url });
  });
  await until(() => hanging).toBe(4);
  await raise(site, ["First"]);
  await until(() => receiver.got).toHaveLength(1);
  expect(hanging).toBe(4);
});

const messageWith = (titles, heading = "News") => ({
  heading,
  entries: titles.map((title) => ({ title, advice: "Look.", url: "https://example.com/admin/review/a_1" })),
  inboxUrl: "https://example.com/admin",
});

async function posted(path, titles) {
  const receiver = await webhookReceiver(path);
  await send("webhook", Object.values(receiver.env), messageWith(titles), new AbortController().signal);
  return receiver.got[0];
}

const TITLE = "<!channel> @all & [a](https://b.example)\n*c*";

describe.each([
  ["Slack", "/services/T01/B01/key", 4000, "&lt;¦!channel&gt; @¦all &amp; [a](https:¦//b.example) *c*"],
  ["Discord", "/api/webhooks/1/key", 2000, "<¦!channel\\> @¦all & \\[a\\](https:¦//b.example) \\*c\\*"],
  [
    "Mattermost",
    "/chat/hooks/key",
    4000,
    "&lt;¦!channel&gt; @¦all &amp; \\[a\\](https:¦//b.example) \\*c\\*",
  ],
  ["ntfy", "/topic", 4096, "<¦!channel> @¦all & [a](https:¦//b.example) *c*"],
])("in %s", (_name, path, limit, shown) => {
  test("a title stays text, and the link to the editor stays a link", async () => {
    expect((await posted(path, [TITLE])).text.replaceAll("\u200b", "¦")).toBe(
      `News\n\n• ${shown}\nLook.\nhttps://example.com/admin/review/a_1`,
    );
  });

  test("a long digest keeps the limit, and counts what it leaves out", async () => {
    const { text } = await posted(path, Array(80).fill("ж&".repeat(500)));
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(limit);
    expect(text).toContain(`${80 - text.match(/•/g).length} more in the Inbox: https://example.com/admin`);
  });
});

test("Discord is asked to allow no mention, and to confirm the message", async () => {
  const { url, body } = await posted("/api/v10/webhooks/1/key/slack?thread_id=2", ["One"]);
  expect(body.allowed_mentions).toEqual({ parse: [] });
  expect(url).toBe("/api/v10/webhooks/1/key?thread_id=2&wait=true");
});

test("ntfy is asked to show the text, and to open the item on a tap", async () => {
  expect((await posted("/topic", ["One"])).headers).toMatchObject({
    "x-template": "yes",
    "x-message": "{{.text}}",
    "x-click": "https://example.com/admin/review/a_1",
  });
});

test("no words can add a header or a recipient to a mail", async () => {
  const receiver = await mailReceiver({ secure: true });
  const words = "Hi\r\nBcc: other@example.com";
  await send("mail", Object.values(receiver.env), messageWith([words], words), new AbortController().signal);
  expect(receiver.got[0].head).not.toMatch(/^Bcc/m);
  expect(receiver.got[0]).toMatchObject({ from: "blog@example.com", to: ["private@example.com"] });
});

test.each([
  ["POSTERN_NOTIFY_URL", "hooks.example.com/s3cret"],
  ["POSTERN_SMTP_URL", "smtp://user:s3cret/@mail.example.com"],
  ["POSTERN_SMTP_URL", "smtp://user:s3cret@mail.example.com?sendmail=true"],
  ["POSTERN_NOTIFY_EMAIL", "s3cret"],
])("a wrong %s stops the start, and is not repeated: %s", (name, value) => {
  expect(() => readConfig({ [name]: value })).toThrow(new RegExp(`^${name}: (?!.*s3cret)`));
});
