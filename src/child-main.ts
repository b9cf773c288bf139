// The program that `runInChild` starts.
import { once } from "node:events";
import type { Reply } from "./child-process.ts";
import { messageOf, Refusal } from "./refusal.ts";

const reply = (message: Reply<unknown>) => process.send?.(message);

try {
  const [args] = await once(process, "message");
  const { default: work } = await import(`./${process.argv[2]}`);
  reply({ result: await work(...args) });
} catch (error) {
  reply({ code: error instanceof Refusal ? error.code : "unavailable", message: messageOf(error) });
}
