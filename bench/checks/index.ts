// How often the checks are right: `npm run bench:checks [export ...]`. With `--cost`, what they cost instead.
import { readFileSync } from "node:fs";
import { findArticle } from "../../src/content/articles/article.ts";
import { byUser } from "../../src/content/articles/writer.ts";
import { findingsFor } from "../../src/content/review/checks/index.ts";
import { SiteUrl } from "../../src/content/values/site-url.ts";
import { Db } from "../../src/db/db.ts";
import { packageFile } from "../../src/package-file.ts";
import { importFrom } from "../../src/transfer/import/run.ts";
import { scratchFolder } from "../postern.ts";
import { measureCost } from "./cost.ts";
import { type Post, stateOf, store } from "./store.ts";

type Case = Post & { id: string; lang: string; check?: string; hold?: boolean } & Partial<
    Record<"first" | "second", Post> & Record<"owners" | "original" | "fixed" | "update", string>
  >;

const casesIn = (name: string): Case[] =>
  JSON.parse(readFileSync(packageFile(`bench/checks/${name}.json`), "utf8"));

/** The names of the checks that hold a case's last text. */
function play(db: Db, one: Case): string[] {
  const state = (post: Post | string, path = "/first") =>
    stateOf(typeof post === "string" ? { title: "An article", html: post } : post, one.lang, path);
  const [sent, owners] = [one.first ?? one.original, one.owners ?? one.fixed];
  let article = sent ? store(db, undefined, state(sent)) : undefined;
  if (owners) article = store(db, article, state(owners), byUser("owner"));
  const { review } = one.update
    ? store(db, article, state(one.update))
    : store(db, undefined, state(one.second ?? one, "/second"));
  return review?.findings.map(({ check }) => check) ?? [];
}

async function measureSet(): Promise<void> {
  const db = await Db.open(scratchFolder());
  const groups = new Map<string, { held: number; of: number; wrong: string[] }>();
  const leftovers = casesIn("leftovers").map((one): Case => ({ ...one, check: "leftovers", hold: true }));
  for (const one of [...casesIn("good"), ...leftovers, ...casesIn("pairs")]) {
    const checks = await db.write(() => db.dryRun(() => play(db, one)));
    const isHeld = one.hold ? checks.includes(one.check!) : checks.length > 0;
    const name = `${one.check ?? "good texts"}: ${one.hold ? "should be held" : "should pass"}`;
    const { held = 0, of = 0, wrong = [] } = groups.get(name) ?? {};
    if (isHeld !== Boolean(one.hold)) wrong.push(one.id);
    groups.set(name, { held: held + Number(isHeld), of: of + 1, wrong });
  }
  for (const [name, { held, of, wrong }] of groups) console.log(`${name}: ${held} of ${of} held`, ...wrong);
  await db.close();
}

/** Each article of an export is judged as a new delivery to a site that has all the others. */
async function measureExport(path: string): Promise<void> {
  const db = await Db.open(scratchFolder());
  await importFrom(db, path, { siteUrl: new SiteUrl("https://example.com") });
  const ids = db.all(db.selectFrom("articles").select("id"));
  const held = ids.flatMap(({ id }) => {
    const { state } = findArticle(db, id)!;
    const [finding] = findingsFor(db, { id, state, published: null, compared: true });
    return finding ? [`\n  ${state.path}: ${finding.message}`] : [];
  });
  console.log(`${path}: ${held.length} of ${ids.length} held`, ...held);
  await db.close();
}

const [first, ...rest] = process.argv.slice(2);
if (first === "--cost") await measureCost(rest.map(Number));
else if (first) for (const path of [first, ...rest]) await measureExport(path);
else await measureSet();
