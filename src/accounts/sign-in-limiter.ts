import { LRUCache } from "lru-cache";
import { Refusal } from "../refusal.ts";
import { hmac, matchesAny } from "../hmac.ts";
import { isPassword } from "./passwords.ts";
import { newToken } from "./sign-ins.ts";
import type { User } from "./users.ts";

export const WINDOW_MINUTES = 15;
const PER_CLIENT = 5;
const PER_ACCOUNT = 20;
const CHECKS_AT_ONCE = 8;

const TOO_MANY = `Too many wrong passwords. Try again in ${WINDOW_MINUTES} minutes, or from a browser that has signed in before.`;

/** Marks a browser as one that has known this user's password. */
export const deviceToken = (user: User, id = newToken()): string => `${id}.${hmac(user.passwordHash, id)}`;

const counters = () => new LRUCache<string, { count: number }>({ max: 5000, ttl: WINDOW_MINUTES * 60_000 });

/**
 * Limits wrong passwords. A client's address can be shared or forged behind a proxy, so each account has a
 * limit too. A browser that has signed in before counts only its own failures: no stranger can lock it out.
 */
export class SignInLimiter {
  // There are two caches, so that a flood of made-up names cannot evict a real account's count.
  readonly #real = counters();
  readonly #madeUp = counters();
  #checksRunning = 0;

  async check(attempt: {
    name: string;
    user?: User;
    password: string;
    device: string;
    client: string;
  }): Promise<boolean> {
    const { name, user, password, device, client } = attempt;
    const known = user && matchesAny(device, [deviceToken(user, device.split(".")[0])]);
    // Keyed by the hash, so that `postern user passwd` also lifts a lock.
    const account = user?.passwordHash ?? name.slice(0, 100);
    const limits = known
      ? { [device]: PER_CLIENT }
      : { [account]: PER_ACCOUNT, [`${client} ${account}`]: PER_CLIENT };
    const counts = user ? this.#real : this.#madeUp;
    const isOverLimit = Object.entries(limits).some(([key, limit]) => (counts.get(key)?.count ?? 0) >= limit);
    if (isOverLimit || (!known && this.#checksRunning >= CHECKS_AT_ONCE))
      throw new Refusal("too_many", TOO_MANY);

    // Counted before the check and taken back after it, so that guesses sent together all count.
    const counted = Object.keys(limits).map(
      (key) => counts.get(key) ?? counts.set(key, { count: 0 }).get(key)!,
    );
    for (const counter of counted) counter.count++;
    this.#checksRunning++;
    const right = await isPassword(password, user?.passwordHash).finally(() => this.#checksRunning--);
    if (right) for (const counter of counted) counter.count--;
    return right;
  }
}
