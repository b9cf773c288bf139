import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { findBrowser } from "./chromium.ts";

/** One browser for a test file. Returns the function that opens a fresh tab, which reaches only loopback. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"];
    browser = await chromium.launch({ executablePath: findBrowser(), args });
  });
  afterAll(() => browser?.close());
  return async (options = {}) => {
    const context = await browser.newContext(options);
    onTestFinished(() => context.close());
    context.setDefaultTimeout(30_000);
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on(
      "console",
      (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()),
    );
    return { page, errors };
  };
}

/** What axe finds, and whether the page scrolls sideways. */
export async function faultsOf(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  if (await page.evaluate("document.documentElement.scrollWidth > innerWidth"))
    faults.push("wider than the screen");
  return faults.map((fault) => `${page.url()} ${fault}`);
}
