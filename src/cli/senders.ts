import { COMMAND_LINE } from "../content/articles/writer.ts";
import { Refusal } from "../refusal.ts";
import { addSender, nameFor, removeSender, saveMapping } from "../senders/added-senders.ts";
import { previewOf } from "../senders/mapped/preview.ts";
import { proposeMapping } from "../senders/mapped/propose.ts";
import { parseSample } from "../senders/mapped/samples.ts";
import { settingOf } from "../senders/posts/define-sender.ts";
import { settingNames } from "../senders/secrets.ts";
import { pathOfSender } from "../senders/sender.ts";
import { printable, printTable, readInput, withExistingSite, withSite } from "./io.ts";
import { knownSenders } from "./send.ts";

/** In Markdown, because the docs show this very table. */
export async function list(): Promise<void> {
  const rows = (await knownSenders()).map((sender) => [
    sender.title,
    pathOfSender(sender),
    settingNames(sender),
    sender.proof,
    sender.evidence,
  ]);
  const head = ["sender", "address", "secret", "proof of origin", "contract from"];
  console.log([head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
}

export async function add(
  title: string,
  file: string,
  { secretIn, hmacIn }: { secretIn?: string; hmacIn?: string },
): Promise<void> {
  const sample = parseSample(await readInput(file));
  const mapping = proposeMapping(sample);
  const proof = hmacIn !== undefined ? "signature" : secretIn !== undefined ? "secret" : "bearer";
  await withSite(async (db, siteUrl) => {
    const { notes } = tryOut({ db, siteUrl }, nameFor(title), mapping, sample);
    const name = await db.write(() => {
      const name = addSender(
        db,
        { title: title.trim(), proof, header: hmacIn ?? secretIn ?? "" },
        COMMAND_LINE,
      );
      saveMapping(db, name, mapping, COMMAND_LINE);
      return name;
    });
    printTable(Object.entries(mapping));
    for (const note of notes) console.error(printable(`In the sample, ${note}`));
    console.log(
      `\nIt delivers to ${siteUrl.url(`/webhooks/${name}`)}, once ${settingOf(name)} is set for the server.`,
    );
    console.log("You can also save its secret, and correct its fields, in the editor under Connections.");
  });
}

function tryOut(...given: Parameters<typeof previewOf>) {
  try {
    return previewOf(...given);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const advice =
      "Nothing was saved. Use a sample with a whole article, or choose the fields in the editor under Connections.";
    throw new Refusal("invalid", [...error.details.map(printable), advice]);
  }
}

export async function remove(name: string): Promise<void> {
  await withExistingSite((db) => db.write(() => removeSender(db, nameFor(name), COMMAND_LINE)));
  console.log(`Removed ${nameFor(name)}. Its articles stay.`);
}
