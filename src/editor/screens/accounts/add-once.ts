import { isPassword } from "../../../accounts/passwords.ts";
import { type Credentials, findUser, listUsers, type Role } from "../../../accounts/users.ts";
import type { Db } from "../../../db/db.ts";
import { Refusal } from "../../../refusal.ts";

/** Short, so that these forms are no way to try out passwords. */
const DOUBLE_CLICK_MS = 60_000;

/** A double click sends a form twice. The second finds the very user that it asks for, which is no failure. */
export async function addOnce(
  db: Db,
  { name, password, role }: { name: string; password: string; role: Role },
  add: () => Promise<Credentials>,
): Promise<Credentials> {
  try {
    return await add();
  } catch (error) {
    const user = findUser(db, name);
    const isNew = user?.role === role && isJustAdded(db, user.name);
    if (error instanceof Refusal && isNew && (await isPassword(password, user.passwordHash))) return user;
    throw error;
  }
}

export const isJustAdded = (db: Db, name: string): boolean =>
  listUsers(db).some((user) => user.name === name && Date.now() - user.createdAt < DOUBLE_CLICK_MS);
