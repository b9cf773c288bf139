import { PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

/** Both halves together. A quarter of this costs a tenth of the speed, and more than this gains none. */
const YOUNG_BYTES = 8 * 2 ** 20;

/** V8 sizes its heap by the machine's memory, and on a large one takes twice what Postern needs. */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=30");
  // With a young generation this small, sharing its collection between threads costs more than it saves.
  setFlagsFromString("--no-parallel-scavenge");

  // Its maximum can be set only on Node's own command line, so its growth is stopped instead.
  let mayGrow = true;
  new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find((space) => space.space_name === "new_space");
    const isSmall = (young?.space_size ?? 0) < YOUNG_BYTES;
    if (isSmall !== mayGrow) setFlagsFromString(`--semi-space-growth-factor=${isSmall ? 2 : 1}`);
    mayGrow = isSmall;
  }).observe({ type: "gc" });
}
