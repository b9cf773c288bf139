import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import {
  addUser,
  changePassword,
  changeRole,
  checkNameIsFree,
  existingUser,
  listUsers,
  removeUser,
  roleNamed,
  userName,
} from "../accounts/users.ts";
import { COMMAND_LINE } from "../content/articles/writer.ts";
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

export const add = (name: string, options: Options & { role: string }) =>
  withSite(async (db) => {
    const role = roleNamed(options.role);
    checkNameIsFree(db, name);
    const user = await addUser(db, { name, role, password: await readPassword(options) }, COMMAND_LINE);
    console.log(`Added ${user.name}, as an ${role}.`);
  });

export const passwd = (name: string, options: Options) =>
  withExistingSite(async (db) => {
    existingUser(db, name);
    const user = await changePassword(db, name, await readPassword(options), COMMAND_LINE);
    console.log(`Changed the password of ${user.name}.`);
  });

export const role = (name: string, typed: string) =>
  withExistingSite(async (db) => {
    const role = roleNamed(typed);
    await db.write(() => changeRole(db, name, role, COMMAND_LINE));
    console.log(`${userName(name)} is an ${role}.`);
  });

export const remove = (name: string) =>
  withExistingSite((db) => db.write(() => removeUser(db, name, COMMAND_LINE)));

export const list = () =>
  withExistingSite((db) => printTable(listUsers(db).map(({ name, role }) => [name, role])));
