import { escapeAttribute, escapeText } from "entities";
import { videoFrame } from "../../../html/embeds.ts";

export const image = (src: string, alt = ""): string =>
  `<img src="${escapeAttribute(src)}" alt="${escapeAttribute(alt)}">`;

export const figure = (content: string, caption: string): string =>
  `<figure>${content}${caption.trim() && `<figcaption>${caption.trim()}</figcaption>`}</figure>`;

export const embed = (url: string): string =>
  videoFrame(url) ?? `<a href="${escapeAttribute(url)}">${escapeText(url)}</a>`;
