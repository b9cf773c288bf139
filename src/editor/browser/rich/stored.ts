// Rich text holds only words and structure. Each node's tags, attributes and spacing wait here, under a number.
import type { Mark, Node } from "@tiptap/pm/model";

export interface Stored {
  /** The white space and comments in front of it, and those in front of its closing tag. */
  before: string;
  after: string;
  /** Its bytes, in three parts. Text that stood in no paragraph has no tags. */
  open: string;
  inner: string;
  close: string;
  attributes: Record<string, string>;
  /** The element that it stood in. */
  parent: string;
  /** What it was read as, by which to tell whether it has been touched. */
  opened?: Node | Mark;
}

const records: Stored[] = [];
const BLANK = { before: "", after: "", open: "", inner: "", close: "", attributes: {}, parent: "" };

/** Numbers rise in the order of the source, so an outer element's is lower than an inner one's. */
export const store = (parts: Partial<Stored>): number => records.push({ ...BLANK, ...parts }) - 1;
export const storedAt = (number: number | null): Stored | undefined => records[number ?? -1];
export const storedOf = (item: Node | Mark): Stored | undefined => storedAt(item.attrs.stored);
export const bytesOf = ({ open, inner, close }: Stored): string => open + inner + close;

/** Carries the number through cut and paste. It is random, so that nothing from another page can pass for it. */
export const MARKER = `data-kept-${Math.random().toString(36).slice(2)}`;
