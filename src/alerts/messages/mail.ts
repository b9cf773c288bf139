import { once } from "node:events";
import { connect } from "node:net";
import { unescape } from "node:querystring";
import { type Message, textOf } from "./message.ts";

/** The address is read here, because nodemailer would take any option from it, even a program to run. */
function optionsFrom(url: URL) {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const secure = url.protocol === "smtps:" || url.port === "465";
  const auth = url.username ? { user: unescape(url.username), pass: unescape(url.password) } : undefined;
  const ignoreTLS = url.searchParams.get("ignoreTLS") === "true";
  // Mail to this machine crosses no network, and its server seldom has a certificate that can be checked.
  const isLocal = /^(localhost|127\.[\d.]+|::1)$/.test(host);
  return {
    host,
    port: Number(url.port) || (secure ? 465 : 587),
    secure,
    auth,
    ignoreTLS,
    requireTLS: Boolean(auth) && !isLocal && !ignoreTLS,
    tls: { rejectUnauthorized: !isLocal && url.searchParams.get("tls.rejectUnauthorized") !== "false" },
  };
}

export async function mailMessage(server: string, to: string, message: Message, signal: AbortSignal) {
  const { createTransport } = await import("nodemailer");
  const url = new URL(server);
  const options = optionsFrom(url);
  // Most providers send only from the account's own address.
  const account = options.auth?.user.includes("@") ? options.auth.user : to;
  // The connection is ours, because nodemailer has no way to stop waiting for a server that hangs.
  const connection = connect({ host: options.host, port: options.port, signal }).on("error", () => {});
  try {
    await once(connection, "connect");
    await createTransport({ ...options, connection }).sendMail({
      from: { name: "Postern", address: url.searchParams.get("from") ?? account },
      to,
      subject: message.heading,
      text: textOf(message),
      headers: { "Auto-Submitted": "auto-generated" },
    });
  } finally {
    connection.destroy();
  }
}
