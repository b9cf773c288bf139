import { escapeAttribute } from "entities/escape";
import { Parser } from "htmlparser2";

type Kind = "link" | "image" | "recording";

const KINDS: Record<string, Kind> = {
  "a href": "link",
  "img src": "image",
  "audio src": "recording",
  "video src": "recording",
  "source src": "recording",
};

/** Changes the addresses of links, images and recordings, and no other byte. */
export function mapAddresses(html: string, change: (address: string, kind: Kind) => string): string {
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
