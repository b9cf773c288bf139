import { needsOwner } from "../../alerts/needs-owner.ts";
import { findArticles } from "../../content/derived/find-articles.ts";
import { DEFAULT_SETTINGS } from "../../content/structure/settings.ts";
import { countWaitingJobs } from "../../jobs/queue.ts";
import { recentDeliveries } from "../../senders/delivery-log.ts";
import { hasSucceeded } from "../../senders/has-succeeded.ts";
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
      contacted: hasSucceeded(db),
    };

    return {
      template: "overview",
      title: "Overview",
      checklist,
      items: needsOwner(db, { limit: 50 }),
      waitingImages: countWaitingJobs(db, "image"),
      deliveries,
    };
  },
};
