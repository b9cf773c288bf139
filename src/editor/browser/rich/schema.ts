// What rich text can hold, beyond Tiptap's paragraphs, lists, quotes and code.
import { Extension, Mark, Node } from "@tiptap/core";
import { Image } from "@tiptap/extension-image";
import { StarterKit } from "@tiptap/starter-kit";
import { keptView } from "./kept-view.ts";
import { MARKER, store, storedOf } from "./stored.ts";
import { TABLES } from "./tables.ts";

/** Elements that hold blocks, that hold one line of text, and that mark words. Each keeps its name in `tag`. */
export const WRAPPERS = "figure details dl dd div section aside address article header footer center".split(
  " ",
);
export const LINES = "figcaption summary dt caption".split(" ");
export const SPANS = "kbd mark span a small big abbr acronym cite q dfn ins samp var tt time bdi font".split(
  " ",
);

/** Only these are taken from a paste. The rest are mostly another page's layout. */
const PASTED = new Set("figure details dl dd figcaption summary dt caption kbd mark".split(" "));
/** As themselves, these would fold shut under the caret, or be out of place. */
const SHOWN_AS_DIV = new Set("details summary caption section aside article header footer".split(" "));

const named = (tags: string[]) => ({
  addAttributes: () => ({ tag: { default: tags[0], rendered: false, parseHTML: () => null } }),
  parseHTML: () =>
    tags.flatMap((tag) => [
      { tag: `[data-tag=${tag}]`, attrs: { tag }, priority: 60 },
      ...(PASTED.has(tag) ? [{ tag, attrs: { tag } }] : []),
    ]),
});

const shownAs = (tag: string, attributes: object) =>
  [SHOWN_AS_DIV.has(tag) ? "div" : tag, { ...attributes, "data-tag": tag }, 0] as const;

const Wrapper = Node.create({
  name: "wrapper",
  group: "block",
  content: "block+",
  defining: true,
  ...named(WRAPPERS),
  renderHTML: ({ node, HTMLAttributes }) => shownAs(node.attrs.tag, HTMLAttributes),
});

const Line = Node.create({
  name: "line",
  group: "block",
  content: "inline*",
  defining: true,
  ...named(LINES),
  renderHTML: ({ node, HTMLAttributes }) => shownAs(node.attrs.tag, HTMLAttributes),
  addKeyboardShortcuts: () => ({
    // Enter in a caption goes on writing below the figure.
    Enter({ editor }) {
      const { $from } = editor.state.selection;
      if ($from.parent.attrs.tag !== "figcaption" || $from.depth < 2) return false;
      return editor.commands.insertContentAt($from.after(-1), { type: "paragraph" });
    },
  }),
});

const Span = Mark.create({
  name: "span",
  excludes: "",
  ...named(SPANS),
  renderHTML: ({ mark, HTMLAttributes }) => shownAs(mark.attrs.tag, HTMLAttributes),
});

const script = (name: string, shortcut: string) =>
  Mark.create({
    name,
    excludes: "sub sup",
    parseHTML: () => [{ tag: name }],
    renderHTML: ({ HTMLAttributes }) => [name, HTMLAttributes, 0],
    addKeyboardShortcuts: () => ({ [shortcut]: ({ editor }) => editor.commands.toggleMark(name) }),
  });

/** HTML that rich text does not understand: a block, or a piece within a line. */
const kept = (name: string, tag: string, inline: boolean) =>
  Node.create({
    name,
    inline,
    group: inline ? "inline" : "block",
    atom: true,
    // The clipboard carries the HTML itself, as text, so that a video can be moved to another article.
    parseHTML: () => [
      {
        tag: `${tag}[data-html].kept`,
        getAttrs: ({ dataset }) => ({ stored: store({ inner: dataset.html ?? "" }) }),
      },
    ],
    renderHTML: ({ node }) => [tag, { class: "kept", "data-html": storedOf(node)?.inner }],
    addNodeView: () => keptView,
  });

const StoredNumbers = Extension.create({
  addGlobalAttributes: () => [
    {
      types:
        `paragraph heading blockquote codeBlock horizontalRule bulletList orderedList listItem image hardBreak
        wrapper line table row td th keptBlock keptInline link bold italic underline strike code sub sup span`.split(
          /\s+/,
        ),
      attributes: {
        stored: {
          default: null,
          keepOnSplit: false,
          parseHTML: (element) =>
            element.hasAttribute(MARKER) ? Number(element.getAttribute(MARKER)) : null,
          renderHTML: ({ stored }) => ({ [MARKER]: stored }),
        },
      },
    },
  ],
});

/** Tiptap's code allows no other mark, but articles often link it. */
const Basics = StarterKit.extend({
  addExtensions() {
    return this.parent!().map((part) =>
      part.name === "code" ? (part as Mark).extend({ excludes: "code" }) : part,
    );
  },
});

export const EXTENSIONS = [
  Basics.configure({
    trailingNode: false,
    dropcursor: { color: "currentColor" },
    link: { openOnClick: false, autolink: false, HTMLAttributes: { target: null, rel: null } },
  }),
  Image.configure({ inline: true, allowBase64: true }),
  Wrapper,
  Line,
  Span,
  script("sub", "Mod-,"),
  script("sup", "Mod-."),
  kept("keptBlock", "div", false),
  kept("keptInline", "span", true),
  ...TABLES,
  StoredNumbers,
];
