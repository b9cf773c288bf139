// The Inbox and the review screen.
import { all, one } from "./server.ts";

/** A key presses the control that names it. A key that is held down counts once. */
function pressControl(event: KeyboardEvent): void {
  if (
    event.repeat ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    document.querySelector("dialog[open]")
  )
    return;
  const isNamed = (control: Element) => control.getAttribute("aria-keyshortcuts") === event.key.toUpperCase();
  all<HTMLElement>("[aria-keyshortcuts]").find(isNamed)?.click();
}
addEventListener("keydown", pressControl);

/** The second half of a double click must not decide about the next article, which nobody has read yet. */
const SETTLING_MS = 500;

const decisions = all<HTMLButtonElement>("#decide button");
for (const button of decisions) button.disabled = true;
setTimeout(() => decisions.forEach((button) => (button.disabled = false)), SETTLING_MS);

for (const frame of all<HTMLIFrameElement>("#page")) {
  const showFinding = () => {
    const number = /^#finding-(\d+)$/.exec(location.hash)?.[1];
    frame.contentDocument?.querySelector(`[data-finding="${number}"]`)?.scrollIntoView({ block: "center" });
  };
  // The frame is as tall as its page, so that there is only one thing to scroll.
  const attach = () => {
    const page = frame.contentDocument;
    if (!page?.body || page.URL === "about:blank") return;
    const fit = () => (frame.style.height = `${page.documentElement.offsetHeight + 1}px`);
    page.body.style.minHeight = "0";
    // A theme may style marks quietly, and these must stand out.
    for (const mark of all<HTMLElement>("[data-finding]", page))
      Object.assign(mark.style, { background: "#ffe066", color: "#1d1b19" });
    fit();
    new ResizeObserver(fit).observe(page.documentElement);
    page.addEventListener("keydown", pressControl);
    showFinding();
  };
  frame.addEventListener("load", attach);
  attach();
  for (const link of all(".found")) link.addEventListener("click", () => setTimeout(showFinding));
}

for (const form of all<HTMLFormElement>("#approve-several")) {
  const [everything, boxes] = [
    one<HTMLInputElement>("#select-all"),
    all<HTMLInputElement>("[name=approve]", form),
  ];
  const showCount = () => {
    const count = boxes.filter(({ checked }) => checked).length;
    everything.checked = count > 0 && count === boxes.length;
    one("button", form).textContent = count > 0 ? `Approve ${count} selected` : "Approve selected";
  };
  everything.addEventListener("change", () => boxes.forEach((box) => (box.checked = everything.checked)));
  form.addEventListener("change", showCount);
}
