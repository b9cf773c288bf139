import type { FieldName } from "../articles/article-fields.ts";
import { isSame } from "../articles/text.ts";
import { type Identity, interleave, origins } from "./align.ts";
import { findOverlaps, type Merged, overlapsIn, textWith } from "./overlaps.ts";
import { isOnAllSides, mapSides, type Side, type Sides } from "./sides.ts";

export type Choice = "mine" | "theirs" | "merged" | "edited";

/** One place where two versions of an article differ, in the words that the owner is shown. */
export interface Part extends Sides<string> {
  label: string;
  isHtml: boolean;
  /** The language, if the part is in a translation. */
  lang?: string;
  /** The field, if the part is one. */
  field?: FieldName;
  /** The choice that keeps both sides' changes. It is missing where they overlap. */
  suggested?: Choice;
  /** Both sides' changes. Only a text has this, and only a text can be edited. */
  merged?: Merged;
}

/** `text` goes with "edited". `picks` goes with "merged", and names the side for each overlap. */
export type Decide = (part: Part) => { choice: Choice; text?: string; picks?: Side[] };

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
  const merged = side ? [sides[side]] : findOverlaps(sides, isHtml);
  const suggested = side ?? (overlapsIn(merged).length === 0 ? "merged" : undefined);
  const { choice, text, picks } = decide({ label, isHtml, ...sides, merged, suggested });
  if (choice === "mine" || choice === "theirs") return sides[choice];
  return (
    (choice === "edited" ? text : undefined) ?? textWith(merged, (overlap) => picks?.[overlap] ?? "mine")
  );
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
export function mergeList<Item>(decide: Decide, sides: Sides<Item[]>, rules: ListRules<Item>): Item[] {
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
  const order = mergeWhole(decide, `Order of the ${rules.noun.toLowerCase()}s`, orders, (keys) =>
    keys.map(nameOf).join("\n"),
  );
  const [leading, other] = order === orders.mine ? [mine, theirs] : [theirs, mine];

  return interleave([...leading.keys()], [...other.keys()]).flatMap((key) => {
    const item = { base: base.get(key), mine: mine.get(key), theirs: theirs.get(key) };
    const shared = { ...item, base: item.base ?? rules.blank };
    if (isOnAllSides(shared)) return [rules.merge(shared)];
    const show = (value?: Item) => (value === undefined ? "" : rules.text(value));
    return mergeWhole(decide, rules.noun, item, show, rules.isHtml) ?? [];
  });
}
