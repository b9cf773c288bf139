import { expect, test } from "vitest";
import { program } from "../support/program.ts";
import { copy, startSite } from "../support/site.ts";

test("status exits with 1 for as long as something needs the owner", async () => {
  const site = await startSite();
  const cli = program({ POSTERN_DATA_DIR: site.dataDir, POSTERN_SITE_URL: "https://example.com" });
  await site.publish({ path: "/admin", copy: copy("Text.", { h1: "Red\u001b[31m" }) });
  const asJson = await cli.run(["status", "--json"]);
  expect(asJson.code).toBe(1);
  expect(JSON.parse(asJson.stdout)).toMatchObject({
    ok: false,
    items: [{ kind: "refused", url: "https://example.com/admin/refused/1" }],
  });
  expect((await cli.run(["status"])).stdout).toContain("“Red [31m”");
  await site.publish();
  expect(await cli.run(["status"])).toMatchObject({ code: 0, stdout: "Nothing needs you.\n" });
});

test("a review mode for a sender that does not exist is refused", async () => {
  const refused = await program().run(["settings", "set", "review", '{"outrnak": "all"}']);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("outrnak") });
});
