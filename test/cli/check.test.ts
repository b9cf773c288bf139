import { expect, test } from "vitest";
import { SOON } from "../support/images.ts";
import { signedInOwner } from "../support/owner.ts";
import { program } from "../support/program.ts";
import { envelope, listen, signed, startSite } from "../support/site.ts";

const check = (origin, settings = {}) => program(settings).run(["check", `${origin}/webhooks/autopseo`]);

test("every command is connected, and the check leaves no trace", async () => {
  const site = await startSite({ siteUrl: "<origin>/blog" });
  // The server writes this once, just after it starts.
  await expect.poll(() => site.rows("ownHost")).toHaveLength(1);
  const tables = site.db.sqlite.prepare("select name from sqlite_schema where type = 'table'").pluck().all();
  const before = tables.map(site.rows);
  const { code, stdout } = await check(`${site.origin}/blog`);
  expect(code).toBe(0);
  expect(stdout.match(/ Connected/g)).toHaveLength(9);
  expect(stdout).toMatch(/IndexNow key file +Served/);
  expect(tables.map(site.rows)).toEqual(before);
});

test("the warning of a failed ping outlasts a check and a restart, and ends with AutoPSEO's own ping", async () => {
  const isWarned = async (owner) => (await owner.get("")).text.includes("last ping failed");
  const site = await startSite({ siteUrl: "<origin>" });
  const ping = JSON.stringify(envelope("ping"));
  await site.post(ping, signed(ping, { secret: "a newer secret" }));
  expect((await check(site.origin)).code).toBe(0);
  await site.stop();

  const restarted = await startSite({ dataDir: site.dataDir });
  const owner = await signedInOwner(restarted);
  expect(await isWarned(owner)).toBe(true);
  await restarted.command("ping");
  await expect.poll(() => isWarned(owner), SOON).toBe(false);
});

test("the IndexNow key outlasts a restart, and a ping succeeds even when it cannot be read", async () => {
  const site = await startSite();
  const { indexNow } = (await site.command("ping")).json.autopseo;
  expect(indexNow).toEqual({
    key: expect.stringMatching(/^[0-9a-f]{32}$/),
    keyLocation: `https://example.com/${indexNow.key}.txt`,
  });
  await site.stop();
  const restarted = await startSite({ dataDir: site.dataDir });
  expect((await restarted.get(`/${indexNow.key}.txt`)).text).toBe(indexNow.key);
  restarted.db.sqlite.exec("drop table types");
  expect((await restarted.command("ping")).json).toMatchObject({ ok: true, autopseo: { version: 1 } });
});

test("a wrong secret is explained", async () => {
  const { origin } = await startSite();
  expect(await check(origin, { AUTOPSEO_SECRET: "wrong" })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("another secret"),
  });
});

test.each([
  ["clock", 401, { Date: new Date(Date.now() - 3_600_000).toUTCString() }],
  ["redirects to /elsewhere", 308, { Location: "/elsewhere" }],
  ["No webhook", 404, {}],
])("a failed ping is explained: %s", async (cause, status, headers) => {
  const { origin } = await listen((_, res) => res.writeHead(status, headers).end());
  expect(await check(origin)).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
});

test("a proxy's body limit and a key file that it does not pass on are explained", async () => {
  const proxy = await listen((req, res) => {
    if (req.headers["content-length"] > 1e6) req.resume().on("end", () => res.writeHead(413).end());
    else if (req.method === "GET") res.writeHead(404).end();
    else site.postern.handler(req, res);
  });
  const site = await startSite({ siteUrl: proxy.origin });
  const { code, stderr } = await check(proxy.origin);
  expect(code).toBe(1);
  expect(stderr).toMatch(/client_max_body_size[^]*does not serve the key/);
});
