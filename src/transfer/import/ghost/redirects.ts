import { parse } from "yaml";
import * as z from "zod";
import { targetProblem } from "../../../content/addresses/redirects.ts";
import { normalisePath } from "../../../content/values/paths.ts";
import type { SiteUrl } from "../../../content/values/site-url.ts";
import { validate } from "../../../refusal.ts";
import { localLink } from "../old-addresses.ts";
import type { Entry } from "../source.ts";
import { parseFile } from "../text-file.ts";
import { yamlBeside } from "./routes.ts";

/** The rules are listed under their status, 301 or 302. */
const fileSchema = z.record(z.string(), z.record(z.string(), z.string().catch("")).nullable()).nullable();

/** The rules of a `redirects.yaml` beside the export. Each is a regular expression, and is taken if it names one address. */
export async function redirectsBeside(file: string, oldSite: SiteUrl, siteUrl: SiteUrl): Promise<Entry[]> {
  const found = yamlBeside(file, "redirects");
  if (!found) return [];
  const byStatus = await parseFile(found, (text) => validate(fileSchema, parse(text, { uniqueKeys: false })));
  return Object.values(byStatus ?? {})
    .flatMap((rules) => Object.entries(rules ?? {}))
    .map(([rule, target]) => {
      const bare = rule.replace(/^\^|(?:\\?\/\?)?\$?$/g, "");
      const isPlain = /^\\?\/(?:[^\\^$*+?()[\]{}|]|\\\W)*$/.test(bare) && /^(?!.*\$\d)./.test(target);
      const [redirect, to] = [bare.replace(/\\(.)/g, "$1"), localLink(target, oldSite, siteUrl)];
      const reason = isPlain
        ? targetProblem(siteUrl, normalisePath(redirect), to)
        : "a rule in redirects.yaml that is not from one address to another";
      return reason ? { skipped: `the redirect from ${rule}`, reason } : { redirect, to };
    });
}
