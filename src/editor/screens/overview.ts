import { findArticles } from "../../content/derived/find-articles.ts";
import { listRefusedTexts } from "../../content/deliveries/conflicts.ts";
import { DEFAULT_SETTINGS } from "../../content/structure/settings.ts";
import { countWaitingJobs, failingJobs, forgetFailingJobs, retryFailingJobs } from "../../jobs/queue.ts";
import { recentDeliveries } from "../../senders/delivery-log.ts";
import { senders } from "../../senders/index.ts";
import { isOpen } from "../../senders/secrets.ts";
import type { Screen } from "../screen.ts";

export const overview: Screen = {
  path: "",
  show({ db, siteUrl, site, connections }) {
    const deliveries = recentDeliveries(db, { limit: 12 });
    const { name, description } = site.context.settings;
    const hasArticles = findArticles(db, {}, 1).length > 0;
    const checklist = !(hasArticles && deliveries.length > 0) && {
      hasArticles,
      named: name !== DEFAULT_SETTINGS.name && description !== "",
      isPublic: siteUrl.origin.startsWith("https:"),
      hasSecret: senders.some((sender) => isOpen(sender, connections.secretsOf(sender))),
      contacted: deliveries.length > 0,
    };
    const troubles = senders
      .map((sender) => ({ sender, ...connections.failuresOf(sender) }))
      .filter(({ refused, failedPingAt }) => refused ?? failedPingAt);
    return {
      template: "overview",
      title: "Overview",
      checklist,
      refusedTexts: listRefusedTexts(db, 20),
      troubles,
      jobs: failingJobs(db, 10),
      waitingImages: countWaitingJobs(db, "image"),
      deliveries,
    };
  },
  async submit({ db, form }) {
    await db.write(() => (form.has("forget") ? forgetFailingJobs(db) : retryFailingJobs(db)));
    return "";
  },
};
