import { createReadStream } from "node:fs";
import { text as readAll } from "node:stream/consumers";
import { messageOf, Refusal } from "../../refusal.ts";

export async function* textOf(file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let read = 0;
  try {
    for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
      read += chunk.length;
      yield decoder.decode(chunk, { stream: true });
    }
    yield decoder.decode();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new Refusal(
      "invalid",
      `${file} is not in UTF-8, or is cut off, within its first ${read} bytes. Save it as UTF-8.`,
    );
  }
}

export const wholeTextOf = (file: string): Promise<string> => readAll(textOf(file));

/** A failure names the file. */
export async function parseFile<T>(file: string, parse: (text: string) => T): Promise<T> {
  const text = await wholeTextOf(file);
  try {
    return parse(text);
  } catch (error) {
    throw new Refusal("invalid", `${file}: ${messageOf(error)}`);
  }
}
