import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";

const oneAtATime = pLimit(1);

/** Lets one caller continue in each turn of the event loop, so that other requests are answered in between. */
export const ownTurn = (): Promise<void> => oneAtATime(() => setImmediate());
