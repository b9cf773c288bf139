import { writeFileSync } from "node:fs";
import { Socket } from "node:net";
import type { Writable } from "node:stream";

/**
 * Makes a command fail if its output is lost, as on a full disk. Its work goes on, so an import is not cut short and a
 * server keeps serving.
 */
export function failOnLostOutput(): void {
  let lost = false;
  const report = (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave before the output ends.
    if (lost || error.code === "EPIPE") return;
    lost = true;
    console.error(`postern: The output cannot be written: ${error.message}`);
  };
  const stdout: Writable = process.stdout.on("error", report);
  process.stderr.on("error", () => {});
  process.on("exit", () => {
    if (lost) process.exitCode = 1;
  });

  if (stdout instanceof Socket) return;
  // Node's own stream for a file does not notice when only a part of a write fits on the disk.
  stdout._write = (chunk: Buffer, _encoding, done) => {
    try {
      writeFileSync(process.stdout.fd, chunk);
    } catch (error) {
      report(error as NodeJS.ErrnoException);
    }
    done();
  };
}
