import { decodeHTML } from "entities/decode";
import { Refusal } from "../refusal.ts";
import { fromMarkdown } from "./from-markdown.ts";
import { exceedsLimits } from "./limits.ts";

const OPENING_FENCE = /^\s*<pre><code( class="language-(?:markdown|md)")?>([^<]*)<\/code><\/pre>/i;
/** A code block inside the fence closes it early, and the fence's real end then opens an empty one. */
const STRAY_END = "<pre><code></code></pre>";
/** A fence that names no language may hold a program, so it needs a heading with a sentence below it. */
const LOOKS_LIKE_PROSE = /^## .+\n\n[\p{Lu}\p{Lo}].*[.!?。]$/mu;

/** Language models often wrap a whole Markdown article in a code fence. This takes the parts of a body out of it. */
export function unfenced(parts: string[]): string[] {
  const [fence, language, code = ""] = OPENING_FENCE.exec(parts[0] ?? "") ?? [];
  if (!fence || !(language || LOOKS_LIKE_PROSE.test(code))) return parts;
  const rest = parts.with(0, parts[0]!.slice(fence.length));
  const last = rest.at(-1)!.trimEnd();
  const isWhole = last.endsWith(STRAY_END) || (rest.length === 1 && !last);
  if (!isWhole) return parts;
  try {
    const html = fromMarkdown(decodeHTML(code));
    if (exceedsLimits(html)) return parts;
    return rest.with(-1, last.slice(0, -STRAY_END.length)).map((part, index) => (index ? part : html + part));
  } catch (error) {
    if (error instanceof Refusal) return parts;
    throw error;
  }
}
