import { randomBytes, timingSafeEqual } from "node:crypto";
import pLimit from "p-limit";
import { runInChild } from "../child-process.ts";
import type scrypt from "./scrypt.ts";

/** As strong as N = 2^17, in an eighth of the memory. It is stored with each hash, so it can be raised. */
const COST = { N: 2 ** 14, r: 8, p: 5 };

/** However many people sign in, hashing takes one core at most. */
const oneAtATime = pLimit(1);

// Node's default `maxmem` of 32 MB would refuse any higher cost.
const derive = (password: string, salt: string, cost: typeof COST) =>
  oneAtATime(() =>
    runInChild<typeof scrypt>("accounts/scrypt.js", [
      password.normalize("NFKC"),
      salt,
      { ...cost, maxmem: 256 * cost.N * cost.r },
    ]),
  );

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("hex");
  const key = await derive(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt, key.toString("hex")].join("$");
}

/** It takes as long for an unknown user, so timing does not reveal which names exist. */
export async function isPassword(password: string, stored = ""): Promise<boolean> {
  const [, N = COST.N, r = COST.r, p = COST.p, salt = "", key] = stored.split("$");
  const derived = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, "hex"));
}
