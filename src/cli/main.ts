#!/usr/bin/env node
import { existsSync, readFileSync } from "node:fs";
import util from "node:util";
import { Command, Option } from "commander";
import { packageFile } from "../package-file.ts";

/** A command's code is loaded when it runs, so that none waits for the libraries of another. */
function action<Args extends unknown[]>(load: () => Promise<(...args: Args) => Promise<void>>) {
  return async (...args: Args) => (await load())(...args);
}

const { version, description } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
const program = new Command("postern").description(description).version(version).showHelpAfterError();

program
  .command("serve")
  .description("migrate the database and serve the site")
  .action(action(async () => (await import("./serve.ts")).serve));

const article = program.command("article").description("read and edit articles");
article
  .command("get <path>")
  .description("print an article as JSON, by its path or its id")
  .action(action(async () => (await import("./article.ts")).get));
article
  .command("put <file>")
  .description("save such JSON as a local edit; - reads standard input")
  .action(action(async () => (await import("./article.ts")).put));
article
  .command("list")
  .description("list every article")
  .option("--json", "print JSON")
  .action(action(async () => (await import("./article.ts")).list));

const settings = program.command("settings").description("read and change the site's settings");
settings
  .command("get [name]", { isDefault: true })
  .description("print one setting, or all of them as JSON")
  .action(action(async () => (await import("./settings.ts")).get));
settings
  .command("set <name> <value>")
  .description("change a setting; lists and switches are JSON, and - reads standard input")
  .action(action(async () => (await import("./settings.ts")).set));
settings
  .command("reset <name>")
  .description("return a setting to its default")
  .action(action(async () => (await import("./settings.ts")).reset));

const user = program.command("user").description("manage who may sign in to the editor");
const FROM_INPUT = ["--password-stdin", "read the password from standard input"] as const;
user
  .command("add <name>")
  .description("add a user")
  .option(...FROM_INPUT)
  .action(action(async () => (await import("./user.ts")).add));
user
  .command("passwd <name>")
  .description("change a password, which signs the user out")
  .option(...FROM_INPUT)
  .action(action(async () => (await import("./user.ts")).passwd));
user
  .command("remove <name>")
  .description("remove a user")
  .action(action(async () => (await import("./user.ts")).remove));
user
  .command("list")
  .description("list the users")
  .action(action(async () => (await import("./user.ts")).list));

program
  .command("send <file>")
  .description("sign a payload as its sender would, and send it; - reads standard input")
  .argument("[webhook address]", "where to send it (default: this site's own address for the sender)")
  .option(
    "--sender <name>",
    "whose signature to use (default: the one in the address, else autopseo or aio-tracking)",
  )
  .action(action(async () => (await import("./send.ts")).send));

program
  .command("senders")
  .description("list the platforms that can publish here")
  .action(action(async () => (await import("./senders.ts")).listSenders));

program
  .command("check")
  .description("test a webhook as AutoPSEO does, and explain what fails")
  .argument("<webhook address>")
  .action(action(async () => (await import("./check.ts")).check));

program
  .command("import")
  .description("import a WordPress export, a Ghost export or a folder of Markdown")
  .argument("<file or folder>")
  .option("--dry-run", "report, and change nothing")
  .option("--json", "print the report as JSON, with every item")
  .option("--uploads <folder>", "copy images from wp-content/uploads or content/images instead of the web")
  .option("--old-site <address>", "where the old site is, if the export does not say")
  .action(action(async () => (await import("./import.ts")).importSite));
program
  .command("export <folder>")
  .description("write every article as Markdown, or the public site as static files")
  .addOption(new Option("--format <format>").choices(["markdown", "static"]).default("markdown"))
  .action(action(async () => (await import("./export.ts")).exportSite));

program
  .command("backup <file>")
  .description("write the database, media and theme to one archive")
  .action(action(async () => (await import("./backup.ts")).backup));
program
  .command("restore <file>")
  .description("restore a backup or a snapshot, with the server stopped")
  .option("--force", "replace the site that is there, and keep it aside")
  .action(action(async () => (await import("./backup.ts")).restore));
program
  .command("snapshot")
  .description("take today's snapshot of the database now")
  .action(action(async () => (await import("./backup.ts")).snapshot));

program
  .command("demo")
  .description("serve a throwaway site, filled with sample articles")
  .action(action(async () => (await import("./demo.ts")).demo));

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", () => process.exit());

try {
  // Other versions cannot require() an ES module, which some of the libraries do.
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)))
    throw new Error(`Node ${process.versions.node} is not supported. Use 22.12 or later, or 20 from 20.19.`);
  if (existsSync(".env")) {
    const saved = util.parseEnv(new TextDecoder().decode(readFileSync(".env")));
    Object.assign(process.env, { ...saved, ...process.env });
  }
  await program.parseAsync();
} catch (error) {
  console.error(`postern: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
