import { stat } from "node:fs/promises";
import { Refusal } from "../../refusal.ts";
import { openGhost } from "./ghost/export.ts";
import { isMarkdownFile } from "./markdown/files.ts";
import { openMarkdown } from "./markdown/folder.ts";
import type { Source, ImportContext } from "./source.ts";
import { textOf } from "./text-file.ts";
import { openWordPress } from "./wordpress/export.ts";

export async function openSource(path: string, context: ImportContext): Promise<Source> {
  const found = await stat(path).catch(() => undefined);
  if (!found) throw new Refusal("not_found", `There is no file or folder ${path}.`);
  if (found.isDirectory() || isMarkdownFile(path)) return openMarkdown(path, context);
  for await (const chunk of textOf(path)) {
    if (chunk.trimStart().startsWith("<")) return openWordPress(path, context);
    if (chunk.trimStart().startsWith("{")) return openGhost(path, context);
    if (chunk.trim()) break;
  }
  throw new Refusal("invalid", `${path} is not a WordPress export (XML), a Ghost export (JSON) or Markdown.`);
}
