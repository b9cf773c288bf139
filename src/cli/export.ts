import { publicUrlOf } from "../config.ts";
import { SiteUrl } from "../content/values/site-url.ts";
import { exportMarkdown } from "../transfer/export/markdown.ts";
import { exportStatic } from "../transfer/export/static.ts";
import { printable, withExistingSite } from "./io.ts";

export const exportSite = (folder: string, { format }: { format: "markdown" | "static" }) =>
  withExistingSite((db, config) => {
    const siteUrl = new SiteUrl(publicUrlOf(config));
    const { summary, problems } = (format === "static" ? exportStatic : exportMarkdown)(db, siteUrl, folder);
    console.log(`Wrote ${summary} to ${folder}${format === "static" ? `, for ${siteUrl.url("/")}` : ""}.`);
    if (problems.length > 0) throw new Error(problems.map(printable).join("\n"));
  });
