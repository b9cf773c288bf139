import { tokensOf } from "./words.ts";

/** Comparing every pair is quadratic, so above this many pairs only equal texts and names are matched. */
const MOST_PAIRS = 2500;

export interface Identity<Item> {
  name: (item: Item) => string;
  text: (item: Item) => string;
}

/** For each of `items`, the index of the `base` item that it grew from, or -1 if it is new. */
export function origins<Item>(base: Item[], items: Item[], { name, text }: Identity<Item>): number[] {
  const found = items.map(() => -1);
  const free = new Set(base.keys());
  const pair = (index: number, origin: number) => {
    if (found[index] === -1 && free.delete(origin)) found[index] = origin;
  };

  for (const key of [text, name]) {
    const waiting = new Map<string, number[]>();
    for (const origin of free)
      waiting.set(key(base[origin]!), [...(waiting.get(key(base[origin]!)) ?? []), origin]);
    items.forEach((item, index) => found[index] === -1 && pair(index, waiting.get(key(item))?.shift() ?? -1));
  }

  const unpaired = [...found.keys()].filter((index) => found[index] === -1);
  if (unpaired.length * free.size <= MOST_PAIRS) {
    const wordsOf = (item: Item) =>
      new Set(
        tokensOf(text(item))
          .map((token) => token.trim())
          .filter((token) => !/^(<|$)/.test(token)),
      );
    const candidates = Array.from(free, (origin) => ({ origin, words: wordsOf(base[origin]!) }));
    const pairs = unpaired.flatMap((index) => {
      const own = wordsOf(items[index]!);
      return candidates.map(({ origin, words }) => ({ index, origin, likeness: likeness(own, words) }));
    });
    const alike = pairs.filter((pair) => pair.likeness >= 0.4).sort((a, b) => b.likeness - a.likeness);
    for (const { index, origin } of alike) pair(index, origin);
  }

  // An unmatched item in the position of an unmatched base item counts as a rewrite of it.
  for (const index of unpaired) if (found[index - 1] !== -1) pair(index, (found[index - 1] ?? -1) + 1);
  return found;
}

const likeness = (a: Set<string>, b: Set<string>) =>
  (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size);

/** `leading`'s keys in its order, and each key that only `other` has after the key that it followed there. */
export function interleave(leading: string[], other: string[]): string[] {
  const keys = [...leading];
  other.forEach((key, index) => {
    if (!keys.includes(key)) keys.splice(keys.indexOf(other[index - 1] ?? "") + 1, 0, key);
  });
  return keys;
}
