import { hash, randomBytes } from "node:crypto";
import type { Db } from "../db/db.ts";
import { hmac, matchesAny } from "../hmac.ts";
import { Refusal } from "../refusal.ts";
import { findUser, type Credentials, type User } from "./users.ts";

export const SIGN_IN_MS = 14 * 24 * 3600 * 1000;

export const newToken = (): string => randomBytes(24).toString("base64url");

/** Marks a browser as one that has known this user's password. */
export const deviceToken = (user: Credentials, id = newToken()): string =>
  `${id}.${hmac(user.passwordHash, id)}`;

export const isDeviceOf = (user: User, token: string): boolean =>
  matchesAny(token, [deviceToken(user, token.split(".")[0])]);

/** Only a token's hash is stored, so a copy of the database signs nobody in. */
export function startSignIn(db: Db, user: Credentials): string {
  if (findUser(db, user.name)?.passwordHash !== user.passwordHash)
    throw new Refusal("stale", "The password has just changed.");
  const token = newToken();
  db.run(db.deleteFrom("signIns").where("expiresAt", "<", Date.now()));
  const row = { tokenHash: hash("sha256", token), user: user.name, expiresAt: Date.now() + SIGN_IN_MS };
  db.run(db.insertInto("signIns").values(row));
  return token;
}

export function signedInUser(db: Db, token: string): Pick<User, "name" | "role"> | undefined {
  const users = db.selectFrom("signIns").innerJoin("users", "users.name", "signIns.user");
  const current = users.select(["name", "role"]).where("expiresAt", ">", Date.now());
  return db.get(current.where("tokenHash", "=", hash("sha256", token)));
}

export function endSignIn(db: Db, token: string): void {
  db.run(db.deleteFrom("signIns").where("tokenHash", "=", hash("sha256", token)));
}
