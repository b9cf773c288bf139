import { report } from "../load.ts";
import { disk } from "./disk.ts";
import { flood } from "./flood.ts";
import { kills } from "./kills.ts";
import { soak } from "./soak.ts";

const wanted = process.argv.slice(2);
const faults = Object.entries({ kills, disk, flood, soak }).filter(
  ([name]) => wanted.length === 0 || wanted.includes(name),
);
if (faults.length < wanted.length) throw new Error("Choose from kills, disk, flood and soak.");
for (const [name, run] of faults) report(name, await run());
