import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import {
  addUser,
  changePassword,
  checkNameIsFree,
  findUser,
  listUsers,
  noSuchUser,
  removeUser,
} from "../accounts/users.ts";
import { Refusal } from "../refusal.ts";
import { printTable, readText, withExistingSite, withSite } from "./io.ts";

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
  withSite(async (db) => {
    checkNameIsFree(db, name);
    const user = await addUser(db, name, await readPassword(options));
    console.log(`Added ${user.name}.`);
  });

export const passwd = (name: string, options: Options) =>
  withExistingSite(async (db) => {
    if (!findUser(db, name)) throw noSuchUser(name);
    const user = await changePassword(db, name, await readPassword(options));
    console.log(`Changed the password of ${user.name}.`);
  });

export const remove = (name: string) => withExistingSite((db) => db.write(() => removeUser(db, name)));

export const list = () => withExistingSite((db) => printTable(listUsers(db).map(({ name }) => [name])));
