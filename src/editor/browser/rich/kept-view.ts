// How HTML that rich text does not understand is shown: as readers get it, with its source one click away.
import type { NodeViewRenderer } from "@tiptap/core";
import { all, post } from "../server.ts";
import { store, storedOf } from "./stored.ts";

let asked: { fields: URLSearchParams; answer: Promise<{ html: string[] }> } | undefined;

/** All the blocks that open together share one request. */
async function sanitised(html: string): Promise<string> {
  if (!asked) {
    const fields = new URLSearchParams();
    const answer = Promise.resolve().then(() => {
      asked = undefined;
      return post<{ html: string[] }>("/sanitise", fields);
    });
    asked = { fields, answer };
  }
  asked.fields.append("html", html);
  const index = asked.fields.size - 1;
  return (await asked.answer).html[index] ?? "";
}

const element = <Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  properties: object,
): HTMLElementTagNameMap[Name] => Object.assign(document.createElement(name), properties);

/** A template's content loads nothing, so players can be replaced with their address before any is shown. */
function withoutPlayers(html: string): DocumentFragment {
  const { content } = element("template", { innerHTML: html });
  for (const player of all("iframe, video, audio", content)) {
    const address = (player.querySelector("source") ?? player).getAttribute("src") ?? "";
    player.replaceWith(element("span", { className: "player", textContent: `▶ ${address}` }));
  }
  // An id could pass for one of the editor's own, and a link would lead away from unsaved words.
  for (const part of all("*", content)) for (const name of ["id", "name", "href"]) part.removeAttribute(name);
  return content;
}

export const keptView: NodeViewRenderer = ({ node, view, getPos }) => {
  const html = storedOf(node)?.inner ?? "";
  const dom = element(node.isInline ? "span" : "div", { className: "kept", contentEditable: "false" });
  const shown = element("span", { className: "shown" });
  const source = element("textarea", {
    className: "code",
    value: html,
    hidden: true,
    ariaLabel: "Kept HTML",
    dir: "ltr",
  });
  const label = node.isInline ? "HTML" : "Edit HTML";
  const toggle = element("button", { type: "button", textContent: label, ariaExpanded: "false" });
  dom.append(shown, toggle, source);

  let previewed: string | undefined;
  async function preview() {
    if (previewed === source.value) return;
    const safe = await sanitised((previewed = source.value));
    shown.replaceChildren(withoutPlayers(safe));
    if (!node.isInline && !shown.textContent.trim() && !shown.querySelector("img"))
      shown.replaceChildren(
        element("span", { className: "hint", textContent: "Readers see nothing of this HTML." }),
      );
  }
  const show = () => void preview().catch(() => shown.replaceChildren(source.value));
  show();

  toggle.addEventListener("click", () => {
    source.hidden = !source.hidden;
    toggle.ariaExpanded = String(!source.hidden);
    if (!source.hidden) source.focus();
  });
  source.addEventListener("change", show);
  source.addEventListener("input", () => {
    const stored = store({ before: storedOf(node)?.before ?? "", inner: source.value });
    view.dispatch(view.state.tr.setNodeAttribute(getPos()!, "stored", stored));
  });
  return {
    dom,
    update: (next) => next.type === node.type && storedOf(next)?.inner === source.value,
    stopEvent: ({ target }) => target === source || target === toggle,
    ignoreMutation: () => true,
  };
};
