import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

export function findBrowser() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    NAMES.map((name) => join(folder, name)),
  );
  return (
    process.env.CHROME_PATH ??
    [...onPath, ON_A_MAC, chromium.executablePath()].find((path) => existsSync(path))
  );
}

/** Installs a browser where there is none: Debian's package where this is root on Debian or its kin, and otherwise Playwright's own build. */
export function setup() {
  if (findBrowser()) return;
  const canUseApt = process.getuid?.() === 0 && existsSync("/usr/bin/apt-get");
  const command = canUseApt
    ? "apt-get update && apt-get install -y chromium"
    : "npx playwright-core install chromium --no-shell";
  execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}
