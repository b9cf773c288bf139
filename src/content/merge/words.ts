import { diff3Merge } from "node-diff3";

/** Beyond this many differing words a merge would take too long, and the owner is asked instead. */
const LONGEST_MERGE = 6000;

/** Tags, words with the space after them, and single characters of scripts that have no spaces. */
export const tokensOf = (text: string): string[] =>
  text.match(/<[a-z/!][^<>]*>|[\u3000-\u9fff\uff00-\uffef]|[^\s<\u3000-\u9fff\uff00-\uffef]+ ?|\s+|</gi) ??
  [];

/** Both sides' changes to `base`. Where they overlap, `text` has mine and `clean` is false. */
export function mergeWords(base: string, mine: string, theirs: string): { text: string; clean: boolean } {
  const [original, ours, others] = [tokensOf(base), tokensOf(mine), tokensOf(theirs)];
  const shortest = Math.min(original.length, ours.length, others.length);
  const agreeAt = (index: number) =>
    original.at(index) === ours.at(index) && original.at(index) === others.at(index);
  let [head, tail] = [0, 0];
  while (head < shortest && agreeAt(head)) head++;
  while (head + tail < shortest && agreeAt(-tail - 1)) tail++;
  const middle = (tokens: string[]) => tokens.slice(head, tokens.length - tail);
  if (Math.max(original.length, ours.length, others.length) - head - tail > LONGEST_MERGE)
    return { text: mine, clean: false };

  const regions = diff3Merge(middle(ours), middle(original), middle(others), { excludeFalseConflicts: true });
  const merged = regions.flatMap((region) => region.ok ?? region.conflict?.a ?? []);
  const text = [...ours.slice(0, head), ...merged, ...ours.slice(ours.length - tail)].join("");
  return { text, clean: regions.every((region) => region.ok) };
}
