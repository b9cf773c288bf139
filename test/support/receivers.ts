import { once } from "node:events";
import { json, text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";
import { listen } from "./site.ts";

/** Set `mode` to accept, refuse or hang. `tries` counts every message, and `got` holds the accepted ones. */
const newReceiver = () => ({ mode: "accept", tries: 0, got: [], env: {} });

export async function webhookReceiver(path = "/s3cret") {
  const receiver = newReceiver();
  const { origin } = await listen(async (req, res) => {
    const body = await json(req);
    receiver.tries++;
    if (receiver.mode === "hang") return;
    if (receiver.mode === "refuse") return res.writeHead(403).end(`No ${req.url}`);
    receiver.got.push({ url: req.url, headers: req.headers, body, text: body.text ?? body.content });
    res.end("ok");
  });
  receiver.env = { POSTERN_NOTIFY_URL: origin + path };
  return receiver;
}

export async function mailReceiver({ secure = false } = {}) {
  const receiver = newReceiver();
  async function receive(stream, { envelope }, done) {
    const [head, ...body] = (await text(stream)).split("\r\n\r\n");
    receiver.tries++;
    if (receiver.mode === "hang") return;
    if (receiver.mode === "refuse") return done(new Error("No s3cret"));
    const from = envelope.mailFrom.address;
    const to = envelope.rcptTo.map(({ address }) => address);
    receiver.got.push({ from, to, head, text: decoded(head, body.join("\r\n\r\n")) });
    done();
  }
  const server = new SMTPServer({
    secure,
    logger: false,
    closeTimeout: 1,
    disableReverseLookup: true,
    onAuth: ({ username, password }, _session, done) =>
      password === "s3cret/" ? done(null, { user: username }) : done(new Error(`Not ${password}`)),
    onData: (...mail) => void receive(...mail),
  }).on("error", () => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((closed) => server.close(closed)));
  receiver.env = {
    POSTERN_SMTP_URL: `smtp${secure ? "s" : ""}://blog%40example.com:s3cret%2F@127.0.0.1:${server.server.address().port}`,
    POSTERN_NOTIFY_EMAIL: "private@example.com",
  };
  return receiver;
}

const decoded = (head, body) =>
  head.includes("Encoding: base64")
    ? Buffer.from(body, "base64").toString()
    : decodeURIComponent(body.replaceAll("=\r\n", "").replaceAll("%", "%25").replaceAll("=", "%"));
