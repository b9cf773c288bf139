import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sharp from "sharp";

const PALETTES = [
  ["#e9d8c3", "#c9663a", "#fbf6ee"],
  ["#28463f", "#d9a441", "#f1ead9"],
  ["#d9a441", "#28463f", "#fbf6ee"],
  ["#b9c7c0", "#f1ead9", "#b0451c"],
  ["#b0451c", "#e9b98a", "#fbf6ee"],
];

/** Cups on a table, seen from above. */
function drawing(number: number): string {
  const [table, saucer, cup] = PALETTES[number % PALETTES.length] ?? [];
  const place = (x: number, y: number, scale: number, turn: number) => `
    <g transform="translate(${x} ${y}) scale(${scale})">
      <circle cx="26" cy="30" r="300" opacity=".14"/><circle r="300" fill="${saucer}"/>
      <circle cx="16" cy="20" r="205" opacity=".16"/>
      <rect x="170" y="-34" width="150" height="68" rx="34" fill="${cup}" transform="rotate(${turn})"/>
      <circle r="205" fill="${cup}"/><circle r="172" fill="#8a5530"/><circle cx="5" cy="6" r="158" fill="#3a2214"/>
    </g>`;
  const x = 560 + ((number * 290) % 480);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="1600" height="900"><rect width="1600" height="900" fill="${table}"/>
    ${place(x, 450, 1.05, 25 + number * 70)}${place(x > 800 ? 130 : 1470, 120 + ((number * 330) % 660), 0.75, number * 110)}</svg>`;
}

/** Stands in for a platform's image host, on loopback. `/<number>` is a cover. */
export async function serveCovers() {
  const server = createServer((req, res) => {
    sharp(Buffer.from(drawing(Number(req.url?.slice(1)) || 0)))
      .png()
      .pipe(res);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return (number: number) => `http://127.0.0.1:${(server.address() as AddressInfo).port}/${number}`;
}
