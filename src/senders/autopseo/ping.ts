import type { Reply } from "../sender.ts";
import { commands } from "./commands.ts";

export function ping(): Reply {
  const autopseo = { version: 1, events: [...commands.keys()] };
  return { status: 200, body: { ok: true, autopseo }, outcome: "answered" };
}
