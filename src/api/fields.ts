// `_fields` names the parts of an answer that a client wants: `id,title.rendered`.
import * as z from "zod";
import { isObject } from "../senders/payload.ts";
import { type Call, readParams, several } from "./call.ts";

const askedFor = (call: Call) => readParams(call, { _fields: several(z.string()).optional() })._fields;

/** So that a part which nobody wants is not built. */
export const wants = (call: Call, name: string): boolean =>
  askedFor(call)?.some((path) => path.split(".")[0] === name) ?? true;

export function onlyFields(body: unknown, call: Call): unknown {
  const paths = askedFor(call)?.map((path) => path.split("."));
  if (!paths) return body;
  return Array.isArray(body) ? body.map((item) => pick(item, paths)) : pick(body, paths);
}

function pick(value: unknown, paths: string[][]): unknown {
  if (!isObject(value) || paths.some((path) => path.length === 0)) return value;
  const entries = Object.entries(value).flatMap(([name, inner]) => {
    const below = paths.filter(([first]) => first === name).map((path) => path.slice(1));
    return below.length > 0 ? [[name, pick(inner, below)]] : [];
  });
  return Object.fromEntries(entries);
}
