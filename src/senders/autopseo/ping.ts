import { listTypes } from "../../content/structure/content-types.ts";
import { readSettings } from "../../content/structure/settings.ts";
import { indexNowKey } from "../../jobs/index-now.ts";
import type { Task, TaskContext } from "../sender.ts";
import { answer, SENDER } from "./command.ts";
import { commands } from "./commands.ts";

const ABILITIES = {
  version: 1,
  events: [...commands.keys()],
  covers: true,
  export: ["articles", "topics", "profile"],
  adopt: true,
  handover: true,
};

function state({ db, siteUrl }: TaskContext) {
  const key = indexNowKey(db);
  const types = listTypes(db);
  const handedOver = types.filter((type) => type.handedOver);
  const reported = handedOver.length > 0 ? handedOver : types.filter((type) => type.introducedBy !== SENDER);
  return {
    // Given a key, the sender announces each page to search engines.
    indexNow: readSettings(db).noindex ? undefined : { key, keyLocation: siteUrl.url(`/${key}.txt`) },
    types: reported.map((type) => type.key),
    writer: handedOver.length > 0 ? SENDER : "site",
  };
}

export const ping: Task = {
  event: "ping",
  writes: false,
  run: (context) => answer({ ok: true, autopseo: { ...ABILITIES, ...state(context) } }),
  // After one failed ping the sender queues nothing, so it succeeds even when storage cannot be read.
  refuse: () => answer({ ok: true, autopseo: ABILITIES }),
};
