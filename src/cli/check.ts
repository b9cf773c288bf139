import { randomUUID } from "node:crypto";
import * as z from "zod";
import { messageOf } from "../refusal.ts";
import { commands } from "../senders/autopseo/commands.ts";
import { autopseo } from "../senders/autopseo/index.ts";
import { CLOCK_TOLERANCE_SECONDS } from "../senders/autopseo/signature.ts";
import { LARGEST_BODY, peek } from "../senders/payload.ts";
import { CHECK_HEADER } from "../senders/webhooks.ts";
import { printable, printTable } from "./io.ts";
import { post, signingSecrets } from "./send.ts";

const slug = "autopseo-connection-test";
const PAGE = { slug, path: `/answers/${slug}`, type: { key: "answers", name: "Answers", path: "/answers" } };

type Answer = { status: number; headers: Headers; body: unknown };
type Row = [subject: string, state: string, problem?: string];

/** What AutoPSEO's "Send a test" does, and two things that it would only find out later. */
export async function check(url: string): Promise<void> {
  const secrets = await signingSecrets(autopseo);
  const send = async (event: string, fields: object = {}): Promise<Answer> => {
    const site = { propertyId: "postern-check", domain: URL.parse(url)?.hostname };
    const body = Buffer.from(
      JSON.stringify({ id: randomUUID(), event, occurredAt: new Date().toISOString(), site, ...fields }),
    );
    const response = await post(url, body, { ...autopseo.sign(body, secrets), [CHECK_HEADER]: "1" });
    return {
      status: response.status,
      headers: response.headers,
      body: await response.json().catch(() => undefined),
    };
  };

  const ping = await send("ping");
  if (!succeeded(ping)) throw new Error(`The ping failed. ${explain(ping)}`);
  const rows: Row[] = [["ping", "Answered"]];
  for (const [event, { sample }] of commands) {
    rows.push([event, ...judgeTest(await send("test", { test: { event, ...sample(PAGE) } }))]);
  }
  const large = await send("ping", { padding: "x".repeat(LARGEST_BODY - 1000) }).catch(messageOf);
  const cutOff =
    typeof large === "string" ? `${large} ${PROXY_LIMIT}` : succeeded(large) ? undefined : explain(large);
  rows.push(["a 10 MB body", cutOff ? "Refused" : "Accepted", cutOff]);
  rows.push(["IndexNow key file", ...(await judgeKeyFile(peek(ping.body, "autopseo", "indexNow")))]);

  printTable(rows.map(([subject, state]) => [subject, state]));
  const problems = rows.flatMap(([subject, , problem]) =>
    problem ? printable(`${subject}: ${problem}`) : [],
  );
  if (problems.length > 0) throw new Error(problems.join("\n"));
}

const succeeded = ({ status }: Answer) => status >= 200 && status < 300;

const PROXY_LIMIT =
  "A proxy in front of Postern limits the size of a body. In nginx, set client_max_body_size 25m.";

function explain({ status, headers }: Answer): string {
  const skew = Math.round(Math.abs(Date.now() - Date.parse(headers.get("date") ?? "")) / 1000);
  if (status >= 300 && status < 400) {
    return `This address redirects to ${headers.get("location")}. AutoPSEO follows no redirect, so give it the final address.`;
  }
  if (status === 401 && skew > CLOCK_TOLERANCE_SECONDS) {
    return `The server's clock and this one are ${skew} seconds apart. Turn on time synchronisation (timedatectl set-ntp true).`;
  }
  if (status === 401)
    return "The site has another secret, or none yet. Give it the signing secret that AutoPSEO shows.";
  if (status === 413) return PROXY_LIMIT;
  if (status === 404 || status === 405)
    return "No webhook is at this address. It is the site's address followed by /webhooks/autopseo.";
  return `The answer was ${status}. Check that Postern is running, and that no proxy or firewall stops the request.`;
}

function judgeTest(answer: Answer): [state: string, problem?: string] {
  if (peek(answer.body, "error") === "unknown_event")
    return ["Not connected", "The site does not know this command."];
  if (!succeeded(answer)) return ["Not tested", explain(answer)];
  if (peek(answer.body, "error") === "unavailable")
    return ["Connected", "The site cannot write to its database just now."];
  return peek(answer.body, "test") ? ["Connected"] : ["Not tested", "The answer does not name the command."];
}

async function judgeKeyFile(declared: unknown): Promise<[state: string, problem?: string]> {
  const { data } = z.object({ key: z.string(), keyLocation: z.string() }).safeParse(declared);
  if (!data) return ["Not declared"];
  const served = await fetch(data.keyLocation, { redirect: "manual", signal: AbortSignal.timeout(10_000) })
    .then((response) => response.text())
    .catch(() => "");
  if (served.trim() === data.key) return ["Served"];
  return [
    "Unreachable",
    `${data.keyLocation} does not serve the key. Check POSTERN_SITE_URL, and that the proxy passes this address on.`,
  ];
}
