import { expect, test } from "vitest";
import { faultsOf, useBrowser } from "../support/browser.ts";
import { click, setUp, signedInOwner } from "../support/owner.ts";
import { program } from "../support/program.ts";
import { mailReceiver, webhookReceiver } from "../support/receivers.ts";
import { startSite } from "../support/site.ts";

const openTab = useBrowser();

test("the owner sets up mail from Settings, learns of a wrong password, and can forget it all", async () => {
  const { env, got } = await mailReceiver();
  const site = await startSite({ siteUrl: "<origin>" });
  const { page } = await openTab();
  await setUp(page, site);
  await page.goto(`${site.origin}/admin/settings`);
  await page.getByRole("main").getByRole("link", { name: "Messages" }).click();
  const saveServer = async (address) => {
    await page.getByLabel("Mail server").fill(address);
    await Promise.all([page.waitForEvent("load"), page.getByLabel("Mail server").press("Enter")]);
  };

  await page.getByLabel("Your mail address").fill(env.POSTERN_NOTIFY_EMAIL);
  await saveServer(env.POSTERN_SMTP_URL.replace("%2F", ""));
  expect(await page.getByRole("alert").innerText()).toContain("refused the user name or password");
  expect(await page.content()).not.toMatch(/s3cret|private@/);

  await saveServer(env.POSTERN_SMTP_URL);
  expect(await page.getByRole("status").innerText()).toContain("accepted the test");
  expect(got).toHaveLength(1);
  expect(await faultsOf(page)).toEqual([]);
  expect(site.postern.hasMessages()).toBe(true);

  page.on("dialog", (dialog) => dialog.accept());
  await click(page, "Forget it");
  expect(site.postern.hasMessages()).toBe(false);
});

test("an address from the editor replaces the environment's, and a refused test says so", async () => {
  const [former, saved] = [
    await webhookReceiver(),
    Object.assign(await webhookReceiver(), { mode: "refuse" }),
  ];
  const owner = await signedInOwner(await startSite({ env: former.env }));
  const { text } = await owner.post("/messages", { channel: "webhook", test: "", ...saved.env });
  expect(text).toContain("the test by webhook failed. The receiver answered 403.");
  expect(text).not.toContain("s3cret");
  expect(former.tries).toBe(0);
});

test("an address that cannot work is refused, and not shown again", async () => {
  const site = await startSite();
  const owner = await signedInOwner(site);
  const { text } = await owner.post("/messages", { channel: "webhook", POSTERN_NOTIFY_URL: "s3cret" });
  expect(text).toContain("Webhook address must be an http(s) address.");
  expect(text).not.toContain("s3cret");
  expect(site.postern.hasMessages()).toBe(false);
});

test("the server's start asks for messages until they are set up", async () => {
  const { env } = await webhookReceiver();
  expect((await program().serve()).output()).toContain("/admin/messages");
  expect((await program(env).serve()).output()).not.toMatch(/messages|s3cret/i);
});
