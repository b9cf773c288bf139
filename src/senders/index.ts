import { autopseo } from "./autopseo/index.ts";
import { aioTracking } from "./platforms/aio-tracking.ts";
import { babyLoveGrowth } from "./platforms/babylovegrowth.ts";
import { blogSeo } from "./platforms/blogseo.ts";
import { getAutoSeo } from "./platforms/getautoseo.ts";
import { arvow, generic, rankPill } from "./platforms/only-mapped.ts";
import { outrank } from "./platforms/outrank.ts";
import { rankYak } from "./platforms/rankyak.ts";
import { wordpress } from "./platforms/wordpress.ts";
import type { Sender } from "./sender.ts";

/** The built-in ones. `allSenders` adds those that the owner has connected from a sample. */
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
