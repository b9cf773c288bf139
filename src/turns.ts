import { setImmediate } from "node:timers/promises";

let last = Promise.resolve();

/** Each caller goes on in a turn of the event loop that is its own, so a crowd's work never adds up to one long hold. */
export const ownTurn = (): Promise<void> => (last = last.then(() => setImmediate()));
