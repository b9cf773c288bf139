import { accessSync, constants } from "node:fs";
import { resolve } from "node:path";
import { Refusal } from "../refusal.ts";

/** The error gives the absolute path, because the working directory in a container is not obvious. */
export function checkWritable(folder: string): void {
  try {
    // With the slash, a file does not pass for a folder.
    accessSync(`${folder}/`, constants.W_OK | constants.X_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new Refusal(
      "unavailable",
      `Cannot write to the folder ${resolve(folder)} (${code}). Give a path in a folder that the user with uid ${process.getuid?.()} may write to.`,
    );
  }
}
