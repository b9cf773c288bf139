import { TryLater } from "../../jobs/queue.ts";
import { mailMessage } from "./mail.ts";
import type { Message } from "./message.ts";
import type { Channel } from "./settings.ts";
import { postMessage } from "./webhook.ts";

const REASONS: Record<string, string> = {
  ECONNREFUSED: "Nothing listens at that host and port",
  ENOTFOUND: "The host name is not known",
  ECONNRESET: "The receiver closed the connection",
  ECONNECTION: "The mail server closed the connection",
  ETIMEDOUT: "The receiver did not answer in time",
  EAUTH: "The mail server refused the user name or password",
  EENVELOPE: "The mail server refused the sender or the recipient",
  EMESSAGE: "The mail server refused the message",
  ETLS: "The mail server offers no encryption that works",
  ESOCKET: "The connection failed. Check the port, smtp:// or smtps://, and the server's certificate",
};

/** An error's own text may quote the address or a password, so only its codes are passed on. */
function reasonFor(error: unknown): string {
  const { code = "", responseCode } = error as { code?: string; responseCode?: number };
  return `${REASONS[code] ?? "The connection failed"} (${responseCode ?? (code || "no code")}).`;
}

/** Resolves once the receiver has accepted the message. Its errors are fit to show and to store. */
export async function send(channel: Channel, settings: string[], message: Message, signal: AbortSignal) {
  const [address = "", recipient = ""] = settings;
  try {
    await (channel === "mail"
      ? mailMessage(address, recipient, message, signal)
      : postMessage(address, message, signal));
  } catch (error) {
    if (error instanceof TryLater) throw error;
    throw new TryLater(signal.aborted ? `${REASONS.ETIMEDOUT}.` : reasonFor(error));
  }
}
