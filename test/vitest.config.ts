import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { dir: "test", globalSetup: "test/support/chromium.ts", testTimeout: 60_000, hookTimeout: 60_000 },
});
