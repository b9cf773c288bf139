import { type Merged, textWith } from "../../content/merge/overlaps.ts";
import { attachRichText } from "./rich-text.ts";
import { all, one } from "./server.ts";

for (const card of all<HTMLElement>(".side.edited")) {
  const part = card.closest<HTMLElement>(".part")!;
  const editIt = one<HTMLInputElement>("input", card);
  const text = one<HTMLTextAreaElement>("textarea", card);
  const overlaps = all<HTMLElement>(".sides.overlap", part);
  const merged: Merged | undefined = card.dataset.merged && JSON.parse(card.dataset.merged);
  let unopened = card.querySelector<HTMLElement>(".body");
  let isTyped = editIt.checked;
  text.addEventListener("input", (event) => (isTyped ||= !(event instanceof CustomEvent)));

  const sideAt = (overlap: number) =>
    overlaps[overlap]!.querySelector("[value=theirs]:checked") ? "theirs" : "mine";

  /** Editing starts from the choices made so far, and then stands in for them. */
  const follow = () => {
    for (const pick of all<HTMLInputElement>(".sides.overlap input", part)) pick.required = !editIt.checked;
    if (!editIt.checked) return;
    if (merged && !isTyped) {
      text.value = textWith(merged, sideAt);
      text.dispatchEvent(new CustomEvent("input"));
    }
    if (unopened) attachRichText(unopened);
    unopened = null;
  };
  editIt.addEventListener("change", follow);
  follow();
}
