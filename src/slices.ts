import { setImmediate } from "node:timers/promises";

const SLICE_MS = 4;

/** Walks a long list a few milliseconds at a time, so that readers are answered in between. */
export async function* inSlices<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let until = performance.now() + SLICE_MS;
  for (const item of items) {
    yield item;
    if (performance.now() < until) continue;
    await setImmediate();
    until = performance.now() + SLICE_MS;
  }
}
