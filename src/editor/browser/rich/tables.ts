import { type Editor, Node } from "@tiptap/core";
import { addRowAfter, goToNextCell, isInTable, tableEditing } from "@tiptap/pm/tables";
import type { Command } from "@tiptap/pm/state";

export const run = (editor: Editor, command: Command): boolean => command(editor.state, editor.view.dispatch);

const ROLES: Record<string, string> = { table: "table", row: "row", td: "cell", th: "header_cell" };

const Table = Node.create({
  name: "table",
  group: "block",
  content: "row+",
  isolating: true,
  parseHTML: () => [{ tag: "table" }],
  renderHTML: ({ HTMLAttributes }) => [
    "div",
    { class: "table-scroll" },
    ["table", HTMLAttributes, ["tbody", 0]],
  ],
  extendNodeSchema: ({ name }) => ({ tableRole: ROLES[name] }),
  addProseMirrorPlugins: () => [tableEditing()],
  addKeyboardShortcuts: () => ({
    Tab: ({ editor }) => run(editor, goToNextCell(1)),
    "Shift-Tab": ({ editor }) => run(editor, goToNextCell(-1)),
    "Mod-Enter": ({ editor }) => isInTable(editor.state) && run(editor, addRowAfter),
  }),
});

const Row = Node.create({
  name: "row",
  content: "(td | th)*",
  // The table commands want rows right inside the table, so a row only remembers its `thead`, `tbody` or `tfoot`.
  addAttributes: () => ({ group: { default: null, rendered: false, parseHTML: () => null } }),
  parseHTML: () => [{ tag: "tr" }],
  renderHTML: ({ HTMLAttributes }) => ["tr", HTMLAttributes, 0],
});

/** How many columns or rows a cell covers. The limit keeps a stray number from making a vast table. */
export const spanOf = (value?: string | null): number =>
  Math.min(Math.max(parseInt(value ?? "") || 1, 1), 100);

const span = (name: string) => ({
  default: 1,
  parseHTML: (cell: HTMLElement) => spanOf(cell.getAttribute(name)),
});

const cell = (name: string) =>
  Node.create({
    name,
    content: "block+",
    isolating: true,
    addAttributes: () => ({ colspan: span("colspan"), rowspan: span("rowspan") }),
    parseHTML: () => [{ tag: name }],
    renderHTML: ({ HTMLAttributes }) => [name, HTMLAttributes, 0],
  });

export const TABLES = [Table, Row, cell("td"), cell("th")];

const rowOf = (type: string) => ({
  type: "row",
  content: Array.from({ length: 3 }, () => ({ type, content: [{ type: "paragraph" }] })),
});

export const NEW_TABLE = { type: "table", content: ["th", "td", "td"].map(rowOf) };
