import { escapeAttribute } from "entities";

export const image = (src: string, alt = ""): string =>
  `<img src="${escapeAttribute(src)}" alt="${escapeAttribute(alt)}">`;

export const figure = (content: string, caption: string): string =>
  `<figure>${content}${caption.trim() && `<figcaption>${caption.trim()}</figcaption>`}</figure>`;
