import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-file.ts";
import { crawl } from "../support/crawl.ts";
import { copy, startSite } from "../support/site.ts";

const sample = (name) => readFileSync(packageFile(`deploy/${name}`), "utf8");

test.each(["nginx/prefixes.conf", "caddy/prefixes.Caddyfile"])(
  "%s passes on every address that our pages link to, and none of the existing site's",
  async (name) => {
    const patterns = [...sample(name).matchAll(/(?:location ~|path_regexp) "?([^\s"]+)/g)];
    const isPassedOn = (link) => patterns.some(([, pattern]) => new RegExp(pattern).test(link.split("?")[0]));
    const site = await startSite();
    await site.publish({ category: "Taste", translations: { de: copy() } });
    const links = [...(await crawl(site, "/de/answers/sour")).keys()];
    expect(links.filter((link) => !isPassedOn(link))).toEqual(["/"]);
    expect(["/design", "/de/pricing"].filter(isPassedOn)).toEqual([]);
  },
);

test("nginx forwards a host name that HTTP/3 has too", () => {
  expect(sample("nginx/proxy.conf")).toMatch(/^proxy_set_header Host \$host\b/m);
});

test("the unit for several sites differs from the single one only in its name, user and folder", () => {
  const settings = (name) => sample(name).match(/^\w+=.*/gm);
  const forOneSite = settings("postern@.service").map((line) => line.replace(/(-| for )%i$/, ""));
  expect(forOneSite).toEqual(settings("postern.service"));
});
