import { type ScryptOptions, scryptSync } from "node:crypto";

/** This runs in a child process. In the server, it would take the threads that write a large delivery to disk. */
export default async function scrypt(
  password: string,
  salt: string,
  options: ScryptOptions,
): Promise<Buffer> {
  return scryptSync(password, salt, 32, options);
}
