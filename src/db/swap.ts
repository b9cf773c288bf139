import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { syncFolder } from "./snapshots.ts";

/** The paths are relative to the data folder, which a container may see under another name. */
type Move = [from: string, to: string];

const planFile = (staging: string) => join(staging, "moves.json");

/** A move that has been made already is skipped, so the same list can be played again after a crash. */
function play(moves: Move[], dataDir: string): void {
  for (const move of moves) {
    const [from, to] = [join(dataDir, move[0]), join(dataDir, move[1])];
    if (existsSync(from) && !existsSync(to)) renameSync(from, to);
  }
  syncFolder(dataDir);
}

/**
 * Replaces `names` in the data folder with those in `staging`, and returns the folder that keeps the old ones. That
 * takes several renames, so their list is written down first, for `finishSwap`.
 */
export function swapIn(staging: string, dataDir: string, names: string[]): string | undefined {
  const aside = `replaced-${new Date().toISOString().replaceAll(":", "-")}`;
  const namesIn = (folder: string) => names.filter((name) => existsSync(join(folder, name)));
  const replaced = namesIn(dataDir);
  const moves = [
    ...replaced.map((name): Move => [name, join(aside, name)]),
    ...namesIn(staging).map((name): Move => [relative(dataDir, join(staging, name)), name]),
  ];
  if (replaced.length > 0) mkdirSync(join(dataDir, aside), { mode: 0o700 });
  const plan = planFile(staging);
  writeFileSync(`${plan}.unfinished`, JSON.stringify(moves), { flush: true });
  renameSync(`${plan}.unfinished`, plan);
  syncFolder(staging);
  try {
    finishSwap(staging, dataDir);
  } catch (error) {
    // A rename that cannot be made, such as that of a mounted `media`, would fail again at every start.
    play(moves.map(([from, to]): Move => [to, from]).toReversed(), dataDir);
    rmSync(plan);
    throw error;
  }
  return replaced.length > 0 ? join(dataDir, aside) : undefined;
}

/** Makes the remaining moves, if a swap from `staging` has begun. */
export function finishSwap(staging: string, dataDir: string): void {
  const plan = planFile(staging);
  if (!existsSync(plan)) return;
  play(JSON.parse(readFileSync(plan, "utf8")), dataDir);
  rmSync(plan);
  syncFolder(staging);
}
