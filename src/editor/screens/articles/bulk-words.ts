import type { Outcome, BulkKind } from "../../../content/write/bulk-kinds.ts";
import type { BulkAction } from "../../../content/write/bulk.ts";

/** For each kind: its button in the list, the start of its title, what has then happened, and what to know first. */
export const BULK_WORDS: Record<BulkKind, { button: string; verb: string; done: string; effect: string }> = {
  takeDown: {
    button: "Take down",
    verb: "Take down",
    done: "taken down",
    effect:
      "They leave the site, and those that were public answer 410. Their text is kept, and you can publish them again.",
  },
  publish: {
    button: "Publish",
    verb: "Publish",
    done: "published",
    effect:
      "A sender's text is checked first, and may wait for review. A draft with a date still to come is scheduled for it. An article that is already scheduled goes live now.",
  },
  category: {
    button: "Category",
    verb: "Set the category of",
    done: "changed",
    effect: "A new category is an edit, so it is protected from the sender's next delivery like any other.",
  },
  tags: { button: "Tags", verb: "Change the tags of", done: "changed", effect: "" },
  author: { button: "Author", verb: "Set the author of", done: "changed", effect: "" },
  delete: {
    button: "Delete",
    verb: "Delete",
    done: "deleted",
    effect:
      "Their text, their history and the images that nothing else uses are deleted for good, and their senders cannot bring them back. This cannot be undone.",
  },
};

export const OUTCOME_WORDS: Record<Exclude<Outcome, "done">, string> = {
  unchanged: "needed no change",
  waiting: "waiting",
  scheduled: "scheduled",
  failed: "could not be done",
};

export const titleOf = ({ kind, total }: BulkAction): string =>
  `${BULK_WORDS[kind].verb} ${total.toLocaleString("en")} ${total === 1 ? "article" : "articles"}`;
