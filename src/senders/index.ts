import { aioTracking } from "./aio-tracking.ts";
import { autopseo } from "./autopseo/index.ts";
import type { Sender } from "./sender.ts";

export const senders: Sender[] = [autopseo, aioTracking];

export const findSender = (name: string): Sender | undefined =>
  senders.find((sender) => sender.name === name);
