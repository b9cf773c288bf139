import { exportMarkdown } from "../transfer/export/markdown.ts";
import { exportStatic } from "../transfer/export/static.ts";
import { printable, withExistingSite } from "./io.ts";

export default (folder: string, { format }: { format: "markdown" | "static" }) =>
  withExistingSite((db, siteUrl) => {
    const { summary, problems, warnings } = (format === "static" ? exportStatic : exportMarkdown)(
      db,
      siteUrl,
      folder,
    );
    console.log(`Wrote ${summary} to ${folder}${format === "static" ? `, for ${siteUrl.url("/")}` : ""}.`);
    for (const warning of warnings) console.error(printable(warning));
    if (problems.length > 0) throw new Error(problems.map(printable).join("\n"));
  });
