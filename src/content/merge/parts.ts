import { isSame } from "../articles/text.ts";
import { type Identity, interleave, origins } from "./align.ts";
import { mergeWords } from "./words.ts";

export interface Sides<T> {
  base: T;
  mine: T;
  theirs: T;
}

export type Choice = "mine" | "theirs" | "merged" | "edited";

/** One place where two versions of an article differ, in the words that the owner is shown. */
export interface Part extends Sides<string> {
  label: string;
  isHtml: boolean;
  /** The choice that keeps both sides' changes. It is missing where they overlap. */
  suggested?: Choice;
  /** Both sides' changes, with mine where they overlap. Only a text has this, and only a text can be edited. */
  merged?: string;
}

export type Decide = (part: Part) => { choice: Choice; text?: string };

export const mapSides = <T, U>({ base, mine, theirs }: Sides<T>, change: (value: T) => U): Sides<U> => ({
  base: change(base),
  mine: change(mine),
  theirs: change(theirs),
});

export const isOnAllSides = <T>(sides: Sides<T | undefined>): sides is Sides<T> =>
  !Object.values(sides).includes(undefined);

const changedSide = <T>({ base, mine, theirs }: Sides<T>) =>
  isSame(base, mine) ? "theirs" : isSame(base, theirs) ? "mine" : undefined;

/** For what is taken whole or not at all: a cover, a path, a removed section. */
export function mergeWhole<T>(
  decide: Decide,
  label: string,
  sides: Sides<T>,
  show: (value: T) => string,
  isHtml = false,
): T {
  if (isSame(sides.mine, sides.theirs)) return sides.mine;
  const { choice } = decide({ label, isHtml, ...mapSides(sides, show), suggested: changedSide(sides) });
  return choice === "theirs" ? sides.theirs : sides.mine;
}

export function mergeText(decide: Decide, label: string, sides: Sides<string>, isHtml = false): string {
  if (sides.mine === sides.theirs) return sides.mine;
  const side = changedSide(sides);
  const { text: merged, clean } = side
    ? { text: sides[side], clean: true }
    : mergeWords(sides.base, sides.mine, sides.theirs);
  const { choice, text = merged } = decide({
    label,
    isHtml,
    ...sides,
    merged,
    suggested: side ?? (clean ? "merged" : undefined),
  });
  return choice === "edited" ? text : choice === "merged" ? merged : sides[choice];
}

export interface ListRules<Item> extends Identity<Item> {
  /** What one item is called, such as "Section". */
  noun: string;
  isHtml?: boolean;
  /** The base to merge against when both sides have added the item. */
  blank: Item;
  merge: (sides: Sides<Item>) => Item;
}

/** Follows each item through moves and renames, so that a change on one side survives a reordering on the other. */
export function mergeList<Item>(
  decide: Decide,
  prefix: string,
  sides: Sides<Item[]>,
  rules: ListRules<Item>,
): Item[] {
  if (isSame(sides.mine, sides.theirs)) return sides.mine;
  const { base, mine, theirs } = mapSides(sides, (items) => {
    const from = origins(sides.base, items, rules);
    const keyed = new Map<string, Item>();
    items.forEach((item, index) => {
      let key = from[index] === -1 ? `new ${rules.name(item)}` : `old ${from[index]}`;
      while (keyed.has(key)) key += "+";
      keyed.set(key, item);
    });
    return keyed;
  });

  const nameOf = (key: string) => rules.name(mine.get(key) ?? theirs.get(key)!);
  const orders = mapSides({ base, mine, theirs }, (items) =>
    [...items.keys()].filter((key) => base.has(key) && mine.has(key) && theirs.has(key)),
  );
  const order = mergeWhole(decide, `${prefix}Order of the ${rules.noun.toLowerCase()}s`, orders, (keys) =>
    keys.map(nameOf).join("\n"),
  );
  const [leading, other] = order === orders.mine ? [mine, theirs] : [theirs, mine];

  return interleave([...leading.keys()], [...other.keys()]).flatMap((key) => {
    const item = { base: base.get(key), mine: mine.get(key), theirs: theirs.get(key) };
    const shared = { ...item, base: item.base ?? rules.blank };
    if (isOnAllSides(shared)) return [rules.merge(shared)];
    const show = (value?: Item) => (value === undefined ? "" : rules.text(value));
    return mergeWhole(decide, prefix + rules.noun, item, show, rules.isHtml) ?? [];
  });
}
