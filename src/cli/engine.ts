// What the program asks of V8. An app that mounts Postern keeps its own settings.
import { createHook } from "node:async_hooks";
import { PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

const MIB = 2 ** 20;
/** Both halves together. A quarter of this costs a tenth of the speed, and more than this gains none. */
const YOUNG_GENERATION = 8 * MIB;
/** Past this, a seventh of the speed of first renders is given for 20 MiB. */
const PLENTY_OF_MEMORY = 160 * MIB;

/** V8 sizes its heap by the machine's memory, and on a large one takes twice what Postern needs. */
export function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=30");
  // With a young generation this small, sharing its collection between threads costs more than it saves.
  setFlagsFromString("--no-parallel-scavenge");
}

/** Limits can be set only on Node's own command line, so a server steers its heap after each collection. */
export function steerHeap(): void {
  let current = "";
  new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find((space) => space.space_name === "new_space");
    const growth = young && young.space_size < YOUNG_GENERATION ? 2 : 1;
    const thrift = process.memoryUsage.rss() > PLENTY_OF_MEMORY ? "" : "no-";
    const flags = `--semi-space-growth-factor=${growth} --${thrift}optimize-for-size`;
    if (flags !== current) setFlagsFromString((current = flags));
  }).observe({ type: "gc" });
}

const kept: object[] = [];

/**
 * While a server is idle, V8 forgets the shape of the objects that `process.nextTick` makes, and from then on makes
 * them slowly, which costs cached pages a tenth of their speed. Holding on to one keeps the shape known.
 */
export function keepTicksFast(): void {
  const hook = createHook({ init: (_id, _type, _trigger, tick) => kept.push(tick) }).enable();
  process.nextTick(() => {});
  hook.disable();
}
