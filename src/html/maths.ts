import type MarkdownIt from "markdown-it";

/** As in Pandoc, one dollar sign opens a formula only right before it, and closes it only right after it. */
const FORMULA = /(?<!\$)(?:\$\$[^$]+\$\$|\$(?![\s\d])[^$\n]+(?<![\s\\])\$(?!\d))(?!\$)/y;
/** Dollar signs around bold text, code, a link or a tag are prices, as in `**$$** or **$$**`. */
const MARKUP = /^\$+[*_,)/]|\*\*|`|\]\(|<\/?[a-z]+(?:>| [a-z]+=)/;
const MOST_LINES = 60;

/** A plugin that keeps TeX between dollar signs as it was written, where Markdown would eat its `*`, `_` and `\`. */
export function keepMaths({ block, inline }: InstanceType<typeof MarkdownIt>): void {
  inline.ruler.before("escape", "maths", (state, silent) => {
    FORMULA.lastIndex = state.pos;
    const [formula] = FORMULA.exec(state.src) ?? [];
    if (!formula || state.pos + formula.length > state.posMax || MARKUP.test(formula)) return false;
    if (!silent) state.push("text_special", "", 0).content = formula;
    state.pos += formula.length;
    return true;
  });

  // Between two lines of `$$`, a line that begins with a minus is no list, and a lone `=` makes no heading.
  block.ruler.before("lheading", "maths", (state, start, end) => {
    const lineAt = (line: number) => state.src.slice(state.bMarks[line], state.eMarks[line]).trim();
    if (lineAt(start) !== "$$") return false;
    for (let line = start + 1; line < Math.min(end, start + MOST_LINES) && lineAt(line); line++) {
      if (lineAt(line) !== "$$") continue;
      state.line = line + 1;
      const content = state.getLines(start, state.line, state.blkIndent, false);
      state.push("paragraph_open", "p", 1);
      Object.assign(state.push("inline", "", 0), { content, children: [] });
      state.push("paragraph_close", "p", -1);
      return true;
    }
    return false;
  });
}
