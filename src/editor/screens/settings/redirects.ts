import { findAddress } from "../../../content/addresses/addresses.ts";
import { removeOwnerRedirect, saveRedirects } from "../../../content/addresses/owner-redirects.ts";
import { splitAddress } from "../../../content/addresses/queries.ts";
import { listRedirects } from "../../../content/addresses/redirects.ts";
import { listAt } from "../../../content/derived/list-addresses.ts";
import { pathProblem } from "../../../content/values/paths.ts";
import { Refusal } from "../../../refusal.ts";
import { pageOf } from "../../paging.ts";
import type { Fields, Screen } from "../../screen.ts";
import { pastedRedirects } from "./pasted-redirects.ts";

function typedRedirects(form: Fields) {
  if (!form.has("pasted")) return [{ from: form.line("from"), to: form.line("to") || null }];
  const pasted = pastedRedirects(form.text("pasted"));
  if (pasted.length === 0) throw new Refusal("invalid", "Paste at least one redirect.");
  return pasted;
}

export const redirects: Screen = {
  path: "/redirects",
  needs: "owner",
  show({ db, query, site }) {
    const isList = (path: string) => !path.includes("?") && listAt(site.context, path) !== undefined;
    const canRedirect = (address: string) =>
      !pathProblem(splitAddress(address).path) && !findAddress(db, address) && !isList(address);
    return {
      template: "redirects",
      title: "Redirects",
      from: query.line("from"),
      misses: site.misses
        .mostHit(100)
        .filter(([address]) => canRedirect(address))
        .slice(0, 10),
      ...pageOf(
        query,
        (limit, after) =>
          listRedirects(db, after, limit).map((row) => ({ ...row, isIdle: isList(row.path) })),
        (row) => row.path,
      ),
    };
  },
  async submit({ db, siteUrl, form }) {
    await db.write(() => {
      if (form.has("remove")) removeOwnerRedirect(db, form.text("remove"));
      else saveRedirects(db, siteUrl, typedRedirects(form));
    });
    return "/redirects?done=saved";
  },
};
