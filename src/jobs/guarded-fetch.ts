import { once } from "node:events";
import { type IncomingMessage, request as http } from "node:http";
import { request as https } from "node:https";
import type { LookupFunction } from "node:net";
import { Refusal } from "../refusal.ts";
import { TryLater } from "./queue.ts";

export interface FetchPolicy {
  plainHttp: boolean;
  /** Which addresses outside the public internet may be connected to. */
  privateAddresses: boolean | string[];
  /** Finds the addresses of a host, in place of the system's resolver. */
  lookup?: LookupFunction;
}

export const FETCH_POLICIES = {
  public: { plainHttp: false, privateAddresses: false },
  any: { plainHttp: true, privateAddresses: true },
  off: undefined,
} satisfies Record<string, FetchPolicy | undefined>;

export const LARGEST_DOWNLOAD = 20 * 1024 * 1024;
const MOST_REDIRECTS = 5;

/** One request, with no redirect followed. The agent judges the address that it really connects to. */
export async function guardedRequest(
  url: URL,
  policy: FetchPolicy,
  signal: AbortSignal,
  json?: object,
  moreHeaders: Record<string, string> = {},
) {
  if (url.protocol !== "https:" && !(policy.plainHttp && url.protocol === "http:")) {
    throw new Refusal("not_allowed", "Only https addresses are fetched, unless POSTERN_FETCH is any.");
  }
  const { useAgent } = await import("request-filtering-agent");
  const allowed = policy.privateAddresses;
  const agent = useAgent(
    url.href,
    Array.isArray(allowed) ? { allowIPAddressList: allowed } : { allowPrivateIPAddress: allowed },
  );
  const headers = {
    "User-Agent": "Postern",
    ...(json && { "Content-Type": "application/json; charset=utf-8" }),
    ...moreHeaders,
  };
  const request = (url.protocol === "https:" ? https : http)(url, {
    method: json ? "POST" : "GET",
    agent,
    headers,
    signal,
    lookup: policy.lookup,
  });
  // After the answer has begun, a failure also reaches whoever reads it.
  const [response] = await once(request.on("error", () => {}).end(json && JSON.stringify(json)), "response");
  return response as IncomingMessage;
}

/** The answer at the end of an address's redirects. The caller must read or destroy it. */
export async function followRedirects(address: string, policy: FetchPolicy, signal: AbortSignal) {
  let url = new URL(address);
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const response = await guardedRequest(url, policy, signal);
    const { statusCode = 0, headers } = response;
    if (statusCode < 300 || statusCode >= 400 || !headers.location) return { url, statusCode, response };
    response.destroy();
    url = new URL(headers.location, url);
  }
  throw new Refusal("invalid", `It redirects more than ${MOST_REDIRECTS} times.`);
}

export async function download(address: string, policy: FetchPolicy, signal: AbortSignal): Promise<Buffer> {
  const { url, statusCode, response } = await followRedirects(address, policy, signal);
  if (statusCode === 200) return readBody(response);
  throw new TryLater(`${url.host} answered ${statusCode}.`, response.destroy().headers["retry-after"]);
}

async function readBody(response: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > LARGEST_DOWNLOAD) throw new Refusal("invalid", "The image is over 20 MB.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
