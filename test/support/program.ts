import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { packageFile } from "../../src/package-file.ts";
import { clientFor, SECRET, scratchFolder } from "./site.ts";

const PROGRAM = packageFile("dist/src/cli/main.js");

/** The built program, in a folder of its own. `shell` is a script that runs it as "$@". */
export function program(settings = {}, cwd = scratchFolder(), { shell = "" } = {}) {
  const env = {
    PATH: process.env.PATH,
    TMPDIR: cwd,
    PORT: "0",
    AUTOPSEO_SECRET: SECRET,
    POSTERN_FETCH: "off",
    ...settings,
  };
  const start = (args) => {
    const command = [process.execPath, PROGRAM, ...args];
    const [file, ...rest] = shell ? ["sh", "-c", shell, "sh", ...command] : command;
    const child = spawn(file, rest, { cwd, env });
    const closed = once(child, "close");
    // Killed outright, it would leave an image resizer writing into the folder that is removed next.
    onTestFinished(async () => {
      child.kill("SIGTERM");
      await closed;
    });
    return child;
  };
  return {
    cwd,
    start,
    async run(args, input = "") {
      const child = start(args);
      child.stdin.on("error", () => {}).end(input);
      const [stdout, stderr, [code]] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, "close"),
      ]);
      return { stdout, stderr, code };
    },
    async serve(command = "serve", ready = /listening on/) {
      const child = start([command]);
      const exited = once(child, "close").then(([code]) => code);
      let output = "";
      await new Promise((resolve, reject) => {
        const collect = (chunk) => ready.test((output += chunk)) && resolve();
        child.stdout.on("data", collect);
        child.stderr.on("data", collect);
        void exited.then(() => reject(new Error(output)));
      });
      const origin = `http://127.0.0.1:${/listening on [\d.]+:(\d+)/.exec(output)[1]}`;
      return { ...clientFor(origin), child, exited, output: () => output };
    },
  };
}
