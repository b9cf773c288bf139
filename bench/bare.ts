// The ceiling: node:http sending the very bytes and headers that Postern sent, from a Map.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { deserialize } from "node:v8";

const answers: Map<string, { headers: string[]; body: Buffer }> = deserialize(readFileSync(process.argv[2]!));

const server = createServer((req, res) => {
  const { headers, body } = answers.get(`${req.headers["accept-encoding"]} ${req.url}`)!;
  res.writeHead(200, headers).end(body);
}).listen(0, "127.0.0.1", () =>
  console.log(`listening on 127.0.0.1:${(server.address() as AddressInfo).port}`),
);
