import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { png } from "../support/images.ts";
import { program } from "../support/program.ts";
import { copy, scratchFolder, startSite } from "../support/site.ts";

test("settings from the command line show on the next request", async () => {
  const postern = program();
  const server = await postern.serve();
  await server.publish();
  const before = (await server.get("/answers/sour")).text;
  writeFileSync(join(postern.cwd, "logo.png"), await png());
  const set = (name, value, input?) => postern.run(["settings", "set", name, value], input);
  await Promise.all([
    set("name", "Slow <Pour>"),
    set("logo", "logo.png"),
    set("menu", '[{"label": "Shop", "url": "https://example.org/shop"}]'),
    set("custom-css", "-", "\ufeffh1 { color: teal }\r\n"),
  ]);
  const { text } = await server.get("/answers/sour");
  expect(text).toMatch(/<img src="\/_postern\/media\/[^>]*alt="Slow &lt;Pour&gt;"/);
  expect(text).toContain('<a href="https://example.org/shop">Shop</a>');

  const stylesheet = (html) => server.get(/stylesheet" href="(.*?)"/.exec(html)[1]);
  expect(await stylesheet(text)).toMatchObject({
    text: expect.stringMatching(/\nh1 { color: teal }$/),
    headers: { "cache-control": expect.stringContaining("immutable") },
  });
  expect((await stylesheet(before)).headers["cache-control"]).not.toContain("immutable");
  await postern.run(["settings", "reset", "name"]);
  expect(JSON.parse((await postern.run(["settings"])).stdout).name).toBe("Postern");
});

test.each([
  { accent: "red; } body { display: none" },
  { timeZone: "Mars/Olympus" },
  { menu: [{ label: "x", url: "javascript:alert(1)" }] },
  { colour: "#fff" },
])("%j is refused by name", async (changes) => {
  const site = await startSite();
  await expect(site.settings(changes)).rejects.toThrow(Object.keys(changes)[0]);
});

test("no script may run until an analytics snippet names its own", async () => {
  const site = await startSite();
  const policy = async () => (await site.get("/")).headers["content-security-policy"];
  expect(await policy()).toMatch(/^default-src 'none'(?!.*script-src)/);
  await site.settings({
    analytics: '<script src="https://stats.example/a.js"></script><script>go()</script>',
  });
  expect(await policy()).toMatch(
    /script-src https:\/\/stats\.example 'sha256-[^']+'; connect-src 'self' https:\/\/stats\.example;/,
  );
});

test("templates and messages in the data folder override ours, and English fills the gaps", async () => {
  const dataDir = scratchFolder();
  mkdirSync(join(dataDir, "theme/messages"), { recursive: true });
  writeFileSync(join(dataDir, "theme/footer.njk"), "<footer>Made by {{ site.name }}</footer>");
  writeFileSync(join(dataDir, "theme/messages/de.json"), '\ufeff{ "directAnswer": "Knapp" }');
  const site = await startSite({ dataDir });
  const text = copy("", { directAnswer: "x", keyTakeaways: ["y"] });
  await site.publish({ translations: { "de-AT": text, fa: text } });
  expect((await site.get("/de-AT/answers/sour")).text).toMatch(
    /12\. Oktober 2026[^]*Knapp[^]*Das Wichtigste[^]*Made by Postern/,
  );
  expect((await site.get("/fa/answers/sour")).text).toMatch(/dir="rtl"[^]*Key takeaways/);
});

test("a section for a misspelt sender is refused", async () => {
  const { code, stderr } = await program().run(["settings", "set", "sections", '{"outrnk": "/news"}']);
  expect(code).toBe(1);
  expect(stderr).toContain('no sender "outrnk"');
});
