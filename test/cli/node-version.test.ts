import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { program } from "../support/program.ts";

function programOnNode(version) {
  const postern = program({ NODE_OPTIONS: "--require ./version.cjs" });
  const script = `Object.defineProperty(process.versions, "node", { value: "${version}" });`;
  writeFileSync(join(postern.cwd, "version.cjs"), script);
  return postern;
}

test.each(["20.18.3", "21.7.3", "22.11.0"])(
  "on Node %s, one line says which Node to use",
  async (version) => {
    expect(await programOnNode(version).run(["serve"])).toEqual({
      code: 1,
      stdout: "",
      stderr: `postern: Node ${version} is not supported. Use 22.12 or later, or 20 from 20.19.\n`,
    });
  },
);

test.each(["20.19.0", "22.12.0", "24.0.0"])("Node %s is accepted", async (version) => {
  expect((await programOnNode(version).run(["--version"])).code).toBe(0);
});
