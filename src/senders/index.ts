import { autopseo } from "./autopseo/index.ts";
import { aioTracking } from "./platforms/aio-tracking.ts";
import { arvow } from "./platforms/arvow.ts";
import { babyLoveGrowth } from "./platforms/babylovegrowth.ts";
import { blogSeo } from "./platforms/blogseo.ts";
import { generic } from "./platforms/generic.ts";
import { getAutoSeo } from "./platforms/getautoseo.ts";
import { outrank } from "./platforms/outrank.ts";
import { rankPill } from "./platforms/rankpill.ts";
import { rankYak } from "./platforms/rankyak.ts";
import { wordpress } from "./platforms/wordpress.ts";
import type { Sender } from "./sender.ts";

export const senders: Sender[] = [
  autopseo,
  aioTracking,
  outrank,
  getAutoSeo,
  babyLoveGrowth,
  arvow,
  rankYak,
  rankPill,
  blogSeo,
  generic,
  wordpress,
];

export const findSender = (name: string): Sender | undefined =>
  senders.find((sender) => sender.name === name);
