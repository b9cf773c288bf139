import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { BodyReader } from "../../src/senders/body-reader.ts";
import { sha256, SOON } from "../support/images.ts";
import { listen, scratchFolder } from "../support/site.ts";

const MB = 1024 * 1024;
const BODY = randomBytes(MB);

/** Two senders, one after the other, each send a megabyte. Only then do they finish, the newer one first. */
async function twoSlowSenders(diskLimit) {
  const reader = new BodyReader(scratchFolder(), diskLimit);
  const { server, origin } = await listen();
  const begin = async () => {
    const outgoing = request(origin, { method: "POST" }).on("error", () => {});
    outgoing.write(BODY);
    const [incoming] = await once(server, "request");
    const { socket } = incoming;
    const read = reader.read(incoming).then(sha256, () => "cut off");
    await expect.poll(() => socket.bytesRead > MB && incoming.readableLength === 0, SOON).toBe(true);
    return () => {
      outgoing.end();
      return read;
    };
  };
  const finishOlder = await begin();
  const finishNewer = await begin();
  return { newer: await finishNewer(), older: await finishOlder() };
}

test("large bodies that fit the disk limit together both arrive whole", async () => {
  expect(await twoSlowSenders(2 * MB)).toEqual({ older: sha256(BODY), newer: sha256(BODY) });
});

test("when unfinished bodies pass the disk limit, the oldest sender is cut off", async () => {
  expect(await twoSlowSenders(MB)).toEqual({ older: "cut off", newer: sha256(BODY) });
});
