import { escapeAttribute } from "entities/escape";
import { Parser } from "htmlparser2";

const KINDS: Record<string, "link" | "image"> = { "a href": "link", "img src": "image" };

/** Changes the addresses of links and images, and no other byte. */
export function mapAddresses(
  html: string,
  change: (address: string, kind: "link" | "image") => string,
): string {
  let [result, copied, element] = ["", 0, ""];
  const parser = new Parser({
    onopentagname: (name) => (element = name),
    onattribute(name, value) {
      const kind = KINDS[`${element} ${name}`];
      const changed = kind ? change(value, kind) : value;
      if (changed === value) return;
      result += `${html.slice(copied, parser.startIndex)}${name}="${escapeAttribute(changed)}"`;
      copied = parser.endIndex;
    },
  });
  parser.end(html);
  return result + html.slice(copied);
}
