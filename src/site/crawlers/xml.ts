import { file, type Page } from "../page.ts";
import { type PageContext, render } from "../theme.ts";

/** XML forbids these characters even when they are escaped, and one of them spoils a whole file. */
const FORBIDDEN = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export const xmlFile = (context: PageContext, name: string, type: string, content: object): Page =>
  file(type, render(context, `${name}.xml.njk`, content).replace(FORBIDDEN, ""));
