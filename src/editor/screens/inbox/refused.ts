import { Refusal } from "../../../refusal.ts";
import { dispatch } from "../../../senders/dispatch.ts";
import { discardKept, findKept } from "../../../senders/outcomes/kept-refusals.ts";
import { adviceOn, causesOf } from "../../../senders/outcomes/plain-words.ts";
import { parsedOrNothing } from "../../../senders/payload.ts";
import type { Screen, ScreenRequest } from "../../screen.ts";

const MOST_SHOWN = 20_000;

function requestedCopy({ db, id, connections }: ScreenRequest) {
  const kept = findKept(db, Number(id) || 0);
  const sender = kept && connections.find(kept.sender);
  if (!kept || !sender) {
    throw new Refusal(
      "not_found",
      "This delivery is no longer kept: it or a later one has been accepted, or it was discarded. The delivery log under Connections says what happened.",
    );
  }
  return { kept, sender };
}

export const refused: Screen = {
  path: "/refused/:id",
  needs: "owner",
  show(request) {
    const { kept, sender } = requestedCopy(request);
    if (request.query.has("download"))
      return void request.res.attachment(`refused-${kept.id}.json`).send(kept.body);
    const payload = kept.body.length < MOST_SHOWN && parsedOrNothing(kept.body);
    return {
      template: "refused",
      title: "A refused delivery",
      kept,
      causes: causesOf(kept.problem),
      advice: adviceOn(kept.problem, sender.title),
      sent: payload ? JSON.stringify(payload, null, 2) : kept.body.toString("utf8", 0, MOST_SHOWN),
      isCut: kept.body.length > MOST_SHOWN,
    };
  },
  async submit(request) {
    const { db, form, id } = request;
    // The log's first row says what became of it, which may be a wait or a conflict.
    const log = `/connections/${encodeURIComponent(form.line("sender"))}#log`;
    // The second half of a double click finds the work done.
    if (form.has("sender") && !findKept(db, Number(id) || 0)) return log;
    const { kept, sender } = requestedCopy(request);
    if (form.text("receivedAt") !== String(kept.receivedAt))
      throw new Refusal(
        "stale",
        "A newer delivery has taken this one's place, and is shown here. Nothing was changed.",
      );
    if (form.has("discard")) {
      await db.write(() => discardKept(db, kept.id));
      return "";
    }
    const reply = await dispatch(
      request,
      sender,
      { headers: {}, body: kept.body, kept },
      { anonymous: false },
    );
    if (reply.problem && findKept(db, kept.id))
      throw new Refusal("invalid", [
        "It was refused again, and is still kept.",
        ...causesOf(reply.problem).slice(0, 1),
      ]);
    return log;
  },
};
