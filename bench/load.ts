import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratchFolder } from "./postern.ts";

const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? NaN;

export const median = (values: number[]): number => percentile(values, 0.5);

/** Sends each item once. Any answer but a success spoils the measurement, and so ends it. */
export async function eachOnce<T>(
  items: T[],
  send: (item: T) => Promise<{ status: number }>,
  connections = 16,
) {
  const queue = items.values();
  const times: number[] = [];
  const started = performance.now();
  const work = async () => {
    for (const item of queue) {
      const sent = performance.now();
      const { status } = await send(item);
      if (status >= 300) throw new Error(`A request was answered ${status}.`);
      times.push(performance.now() - sent);
    }
  };
  await Promise.all(Array.from({ length: connections }, work));
  return {
    rate: (items.length * 1000) / (performance.now() - started),
    median: median(times),
    p99: percentile(times, 0.99),
  };
}

const script = join(scratchFolder(), "paths.lua");

/** Requests a second, from wrk: a client in Node would be slower than the server that it measures. */
export async function readRate(
  origin: string,
  paths: string[],
  encoding: string,
  seconds = 2,
): Promise<number> {
  writeFileSync(
    script,
    `local paths, requests, turn = {${paths.map((path) => JSON.stringify(path)).join()}}, {}, 0
     function init() for i, path in ipairs(paths) do requests[i] = wrk.format("GET", path) end end
     function request() turn = turn % #requests + 1 return requests[turn] end`,
  );
  const options = [
    "-t1",
    "-c32",
    `-d${seconds}s`,
    "--timeout",
    "30s",
    "-s",
    script,
    "-H",
    `Accept-Encoding: ${encoding}`,
  ];
  const { stdout } = await promisify(execFile)("wrk", [...options, origin]);
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`Some requests failed:\n${stdout}`);
  return Number(/Requests\/sec:\s+([\d.]+)/.exec(stdout)?.[1]);
}

export const figure = (value: number): string =>
  value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 2 : value < 100 ? 1 : 0 });

export function report(name: string, ...values: (string | number)[]): void {
  console.log(
    `| ${[name, ...values.map((value) => (typeof value === "number" ? figure(value) : value))].join(" | ")} |`,
  );
}
