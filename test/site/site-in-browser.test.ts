import { HtmlValidate } from "html-validate";
import { expect, test } from "vitest";
import { faultsOf, useBrowser } from "../support/browser.ts";
import { crawl } from "../support/crawl.ts";
import { program } from "../support/program.ts";
import { startSite } from "../support/site.ts";

const openTab = useBrowser();
const startDemo = () => program().serve("demo", /demo is ready/);
const ARTICLE = "/guides/pour-over-coffee";

test.each([
  ["light", 390],
  ["dark", 1280],
])(
  "each kind of page is accessible, %s and %i pixels wide, and asks nothing of others",
  async (colorScheme, width) => {
    const [demo, empty] = [await startDemo(), await startSite()];
    const { page, errors } = await openTab({ colorScheme, viewport: { width, height: 800 } });
    const requests = [];
    page.on("request", (request) =>
      requests.push([new URL(request.url()).hostname, request.resourceType()].join()),
    );
    const paths = ["/", ARTICLE, "/ar", "/origins", "/origins/ethiopia", "/search?q=water", "/nothing"];
    for (const url of [empty.origin, ...paths.map((path) => demo.origin + path)]) {
      await page.goto(url);
      expect(await faultsOf(page)).toEqual([]);
    }
    expect(errors).toEqual([]);
    expect(
      requests.filter((request) => !/^127\.0\.0\.1,(document|stylesheet|image|other|xhr)$/.test(request)),
    ).toEqual([]);
  },
);

test("every page of the demo is valid HTML, and its longest article is under 15 KB with its CSS", async () => {
  const demo = await startDemo();
  const answers = await crawl(demo);
  const validator = new HtmlValidate({ extends: ["html-validate:standard"] });
  const pages = [...answers].filter(([, { headers }]) => headers["content-type"].startsWith("text/html"));
  expect(pages.length).toBeGreaterThan(40);
  for (const [path, { status, text }] of pages) {
    const { results } = await validator.validateString(text);
    expect(status, path).toBe(200);
    expect(
      results.flatMap(({ messages }) => messages.map(({ message }) => message)),
      path,
    ).toEqual([]);
  }
  const size = async (path) => (await demo.get(path, { "Accept-Encoding": "gzip" })).bytes.length;
  expect(
    (await size(ARTICLE)) + (await size([...answers.keys()].find((path) => path.endsWith(".css")))),
  ).toBeLessThan(15_000);
});
