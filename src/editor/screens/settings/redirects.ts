import { findAddress } from "../../../content/addresses/addresses.ts";
import { listRedirects, removeRedirect, saveRedirect } from "../../../content/addresses/redirects.ts";
import { pageOf } from "../../paging.ts";
import type { Screen } from "../../screen.ts";

export const redirects: Screen = {
  path: "/redirects",
  needs: "owner",
  show: ({ db, query, site }) => ({
    template: "redirects",
    title: "Redirects",
    from: query.line("from"),
    misses: site.misses
      .mostHit(100)
      .filter(([path]) => !findAddress(db, path))
      .slice(0, 20),
    ...pageOf(
      query,
      (limit, after) => listRedirects(db, after, limit),
      (row) => row.path,
    ),
  }),
  async submit({ db, siteUrl, form }) {
    await db.write(() => {
      if (form.has("remove")) removeRedirect(db, form.text("remove"));
      else saveRedirect(db, siteUrl, form.line("from"), form.line("to") || null);
    });
    return "/redirects?done=saved";
  },
};
