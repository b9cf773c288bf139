import { senders } from "../senders/index.ts";
import { settingNames } from "../senders/secrets.ts";
import { pathOfSender } from "../senders/sender.ts";

/** In Markdown, because the docs show this very table. */
export default async function listSenders(): Promise<void> {
  const rows = senders.map((sender) => [
    sender.title,
    pathOfSender(sender),
    settingNames(sender),
    sender.proof,
    sender.evidence,
  ]);
  const head = ["sender", "address", "secret", "proof of origin", "contract from"];
  console.log([head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
}
