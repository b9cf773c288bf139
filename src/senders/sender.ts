import type { IncomingHttpHeaders } from "node:http";
import type { SiteUrl } from "../content/values/site-url.ts";
import type { Db } from "../db/db.ts";

export interface SignedRequest {
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** The values that are set for a secret, by the name of its setting. */
export type SecretsOf = (setting: string) => string[];

export interface TaskContext {
  db: Db;
  siteUrl: SiteUrl;
}

export interface Reply {
  status: number;
  body: object;
  /** A word or two for the delivery log, and the cause where it is a refusal. */
  outcome: string;
  reason?: string;
  /** One sentence for each field that could not be read, and was left out of what was stored. */
  dropped?: string[];
}

export const succeeded = ({ status }: Reply): boolean => status === 200;

/** A refusal, before it is put in a sender's wire format. */
export interface Problem {
  status: number;
  code: string;
  details: string[];
}

/** What a verified request asks for. */
export interface Task {
  event: string;
  /** What it is about, for the delivery log. */
  subject?: unknown;
  /** A task that only reads is answered even while the database is locked or full. */
  writes: boolean;
  /** The articles of a batch. Each is a write of its own, so that readers are answered in between. */
  parts?: ((context: TaskContext) => Reply)[];
  /** Runs after the parts, and is given their replies. */
  run: (context: TaskContext, parts?: Reply[]) => Reply;
  /** Builds the error response, in place of the sender's `errorBody`. */
  refuse?(problem: Problem): Reply;
}

export interface Sender {
  /** As in `/webhooks/<name>`. */
  name: string;
  title: string;
  /** Where the description of its webhook came from, such as "the vendor's page". */
  evidence: string;
  /** How its requests are authenticated, in words for the owner. */
  proof: string;
  /** It leaves the path to us, so the section that it publishes under is a setting. */
  hasSection?: boolean;
  /** It checks the address with GET or HEAD. */
  answersProbes?: boolean;
  /** How the owner connects it, one sentence or two a step. */
  steps: string[];
  /** The sender is closed until one of these is set. */
  secrets: { setting: string; label: string; commaSeparated?: boolean }[];
  /** What is wrong with a request's proof of origin, if anything. */
  verify(request: SignedRequest, secretsOf: SecretsOf): string | undefined;
  /** Whether this is a test that proves nothing about who sent it. It is answered, and never logged. */
  isAnonymous?(request: SignedRequest, secretsOf: SecretsOf): boolean;
  /** The headers that the platform would send with this body. */
  sign(body: Buffer, secretsOf: SecretsOf): Record<string, string>;
  interpret(payload: Record<string, unknown>, request: SignedRequest): Task;
  errorBody(problem: Problem): object;
}

export function refusal(sender: Pick<Sender, "errorBody">, problem: Problem): Reply {
  const { status, code, details } = problem;
  return { status, body: sender.errorBody(problem), outcome: code, reason: details.join(" ") };
}
