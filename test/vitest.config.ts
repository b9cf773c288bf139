import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    dir: "test",
    maxWorkers: "100%",
    globalSetup: "test/support/chromium.ts",
    testTimeout: 120_000,
    hookTimeout: 60_000,
  },
});
