import { z } from "zod";
import type { Db } from "../db/db.ts";
import { Refusal, validate } from "../refusal.ts";
import { hashPassword } from "./passwords.ts";

export const ROLES = ["owner", "editor"] as const;
export type Role = (typeof ROLES)[number];

export interface Credentials {
  name: string;
  passwordHash: string;
}

export interface User extends Credentials {
  role: Role;
}

export const userName = (typed: string): string => typed.trim().normalize("NFC").toLowerCase();

const credentials = z.object({
  name: z
    .string()
    .transform(userName)
    .pipe(z.string().regex(/^\P{C}{1,100}$/u, "must be 1 to 100 characters")),
  password: z.string().min(10, "must have at least 10 characters").max(1000),
});

export const listUsers = (db: Db) =>
  db.all(db.selectFrom("users").select(["name", "createdAt"]).orderBy("name"));

export const findUser = (db: Db, name: string): User | undefined =>
  db.get(db.selectFrom("users").selectAll().where("name", "=", userName(name)));

async function prepare(name: string, password: string): Promise<Credentials> {
  const valid = validate(credentials, { name, password });
  return { name: valid.name, passwordHash: await hashPassword(valid.password) };
}

export function checkNameIsFree(db: Db, name: string): void {
  if (findUser(db, name)) throw new Refusal("in_use", `There is already a user ${userName(name)}.`);
}

export async function addUser(
  db: Db,
  name: string,
  password: string,
  { onlyIfFirst = false } = {},
): Promise<Credentials> {
  const user = await prepare(name, password);
  await db.write(() => {
    if (onlyIfFirst && listUsers(db).length > 0)
      throw new Refusal("not_allowed", "This site has been set up already.");
    checkNameIsFree(db, name);
    db.run(db.insertInto("users").values({ ...user, role: "owner", createdAt: Date.now() }));
  });
  return user;
}

/** Signs the user out everywhere. */
export async function changePassword(db: Db, name: string, password: string): Promise<Credentials> {
  const user = await prepare(name, password);
  await db.write(() => {
    if (!findUser(db, name)) throw noSuchUser(name);
    db.run(db.updateTable("users").set(user).where("name", "=", user.name));
    db.run(db.deleteFrom("signIns").where("user", "=", user.name));
  });
  return user;
}

export function removeUser(db: Db, name: string): void {
  if (db.run(db.deleteFrom("users").where("name", "=", userName(name))).changes === 0) throw noSuchUser(name);
}

export const noSuchUser = (name: string) => new Refusal("not_found", `There is no user ${name}.`);
