import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { addUser, changePassword, listUsers, removeUser } from "../editor/accounts/users.ts";
import { Refusal } from "../refusal.ts";
import { printTable, readText, withDatabase } from "./io.ts";

interface Options {
  passwordStdin?: boolean;
}

async function readPassword({ passwordStdin }: Options): Promise<string> {
  if (passwordStdin) return (await readText("-")).replace(/\r?\n$/, "");
  if (!process.stdin.isTTY)
    throw new Refusal("invalid", "There is no terminal to ask for a password. Use --password-stdin.");
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: unseen, terminal: true });
  const ask = (prompt: string) => {
    process.stderr.write(prompt);
    return terminal.question("").finally(() => process.stderr.write("\n"));
  };
  try {
    const password = await ask("Password: ");
    if (password !== (await ask("Once more: "))) throw new Refusal("invalid", "The two passwords differ.");
    return password;
  } finally {
    terminal.close();
  }
}

export const add = (name: string, options: Options) =>
  withDatabase(async (db) =>
    console.log(`Added ${(await addUser(db, name, await readPassword(options))).name}.`),
  );

export const passwd = (name: string, options: Options) =>
  withDatabase(async (db) =>
    console.log(
      `Changed the password of ${(await changePassword(db, name, await readPassword(options))).name}.`,
    ),
  );

export const remove = (name: string) => withDatabase((db) => db.write(() => removeUser(db, name)));

export const list = () => withDatabase((db) => printTable(listUsers(db).map(({ name }) => [name])));
