import fc from "fast-check";
import { expect, test } from "vitest";
import { copy, request, startSite } from "../support/site.ts";

const PIECES =
  `/ / / // /answers /sour /de /tag /category /search /feed.xml /sitemap-pages-1.xml /sitemap-lists-99999999999.xml
  /admin /_postern /media /editor /site.x.css /webhooks /autopseo /healthz /old /__proto__ /constructor /.. /. .md ? ? & = #
  ?page= ?p= ?q= &lang= 0 1 2 -1 1e9 % %2 %00 %0d%0a %2f %5c %ff %c0%af %ed%a0%80 %f0%9f%98%80 \\ " <x> * é`.split(
    /\s+/,
  );
const HEADERS = [
  {},
  { "Accept-Encoding": "br;q=x, *;q=0, ," },
  { "Accept-Encoding": "constructor" },
  { "If-None-Match": '"' },
  { Range: "bytes=9-1" },
  { Cookie: "postern_sign_in=%ff; =; ;" },
];

test.each(["", "/blog"])("no request to a site at %j fails, or is sent to another host", async (basePath) => {
  const site = await startSite({ siteUrl: `https://example.com${basePath}` });
  await site.publish({ path: "/old" });
  await site.update({ translations: { de: copy() } });
  const requests = fc.tuple(
    fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }),
    fc.constantFrom("GET", "GET", "GET", "HEAD", "POST", "OPTIONS"),
    fc.constantFrom(...HEADERS),
  );
  const statuses = new Set();
  for (const [pieces, method, headers] of fc.sample(requests, { seed: 10, numRuns: 1500 })) {
    const path = `${basePath}${pieces[0]?.startsWith("/") ? "" : "/"}${pieces.join("")}`;
    const answer = await request(site.origin, path, { method, headers });
    const { origin } = new URL(answer.headers.location ?? "/", "https://example.com");
    expect(answer.status, `${method} ${path}`).toBeLessThan(500);
    expect(origin, `${method} ${path}`).toBe("https://example.com");
    statuses.add(answer.status);
  }
  expect([...statuses]).toEqual(expect.arrayContaining([200, 301, 303, 404, 405]));
});
