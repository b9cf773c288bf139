import { Editor } from "@tiptap/core";
import { Image } from "@tiptap/extension-image";
import { StarterKit } from "@tiptap/starter-kit";
import { escapeAttribute } from "entities/escape";
import { isSameHtml, tightLists } from "../../html/same-html.ts";
import { mergeWords } from "../../content/merge/words.ts";
import { KeptAttributes, putAttributesBack, setAttributesAside } from "./kept-attributes.ts";
import { all, one, post, report, uploadImage } from "./server.ts";

const EXTENSIONS = [
  StarterKit.configure({
    trailingNode: false,
    dropcursor: false,
    link: { openOnClick: false, autolink: false, HTMLAttributes: { target: null, rel: null } },
  }),
  Image.configure({ inline: true }),
  KeptAttributes,
];

const TOOLS: Record<string, (editor: Editor) => unknown> = {
  bold: (editor) => editor.chain().focus().toggleBold().run(),
  italic: (editor) => editor.chain().focus().toggleItalic().run(),
  code: (editor) => editor.chain().focus().toggleCode().run(),
  heading: (editor) => editor.chain().focus().toggleHeading({ level: 3 }).run(),
  bulletList: (editor) => editor.chain().focus().toggleBulletList().run(),
  orderedList: (editor) => editor.chain().focus().toggleOrderedList().run(),
  blockquote: (editor) => editor.chain().focus().toggleBlockquote().run(),
  link(editor) {
    const href = prompt("The link's address (empty to remove it)", editor.getAttributes("link").href ?? "");
    const link = editor.chain().focus().extendMarkRange("link");
    if (href !== null) (href ? link.setLink({ href }) : link.unsetLink()).run();
  },
};

const htmlOf = (editor: Editor) => (editor.isEmpty ? "" : tightLists(putAttributesBack(editor.getHTML())));

/** A section's body. Its textarea is what is saved; rich text writes to it only when something is typed. */
export function attachRichText(body: HTMLElement): void {
  const source = one<HTMLTextAreaElement>("textarea", body);
  const toggle = one<HTMLButtonElement>("[data-source]", body);
  const tools = all<HTMLButtonElement>("[data-tool]", body);
  let editor: Editor | undefined;

  function show(next: Editor | undefined, inexact = false) {
    editor = next;
    source.hidden = Boolean(editor);
    toggle.ariaPressed = String(!editor);
    one<HTMLElement>(".inexact", body).hidden = !inexact;
    for (const tool of tools) tool.disabled = !editor;
  }

  function open(sanitised: string) {
    const original = source.value;
    const rich = new Editor({
      element: one(".rich", body),
      extensions: EXTENSIONS,
      content: setAttributesAside(sanitised, original),
      injectCSS: false,
      // Tiptap's shortcuts for bold and italic are off: they would take the asterisks out of "2 * 3 * 4".
      enableInputRules: ["bulletList", "orderedList", "blockquote", "heading", "code", "codeBlock"],
      enablePasteRules: ["link"],
      editorProps: {
        attributes: {
          class: "prose",
          role: "textbox",
          "aria-multiline": "true",
          "aria-label": "Section text",
        },
      },
    });
    const asOpened = htmlOf(rich);
    if (!isSameHtml(asOpened, original)) {
      rich.destroy();
      return show(undefined, true);
    }
    rich.on("update", () => {
      // The change alone is carried over to the stored HTML, which keeps its own entities and line breaks.
      const edited = htmlOf(rich);
      const { text } = original === asOpened ? { text: edited } : mergeWords(asOpened, edited, original);
      source.value = isSameHtml(text, edited) ? text : edited;
      source.dispatchEvent(new Event("input", { bubbles: true }));
    });
    rich.on("transaction", () => {
      for (const tool of tools) tool.ariaPressed = String(rich.isActive(tool.dataset.tool!));
    });
    show(rich);
  }

  toggle.addEventListener("click", () => {
    if (!editor)
      return void post<{ html: string }>("/sanitise", new URLSearchParams({ html: source.value })).then(
        ({ html }) => editor ?? open(html),
        report,
      );
    editor.destroy();
    show(undefined);
  });
  for (const tool of tools)
    tool.addEventListener("click", () => editor && TOOLS[tool.dataset.tool!]?.(editor));
  one("[data-image]", body).addEventListener("click", () => {
    uploadImage().then(({ href: src }) => {
      const alt = prompt("Describe the image for readers who cannot see it") ?? "";
      if (editor) return editor.chain().focus().setImage({ src, alt }).run();
      source.setRangeText(`<img src="${src}" alt="${escapeAttribute(alt)}">`);
      return source.dispatchEvent(new Event("input", { bubbles: true }));
    }, report);
  });

  one<HTMLElement>(".tools", body).hidden = false;
  open(body.dataset.sanitised ?? "");
}
