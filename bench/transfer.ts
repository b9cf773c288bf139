// Imports, exports and backups of two sizes, and how long each command takes to start. Needs GNU time.
import { execFile } from "node:child_process";
import { appendFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { article, pathOf, range } from "./articles.ts";
import { eachOnce, figure, report } from "./load.ts";
import { payload, PROGRAM, scratchFolder, startPostern } from "./postern.ts";

function writeExport(file: string, posts: number): void {
  appendFileSync(file, "<rss><channel><wp:base_blog_url>https://old.example</wp:base_blog_url>");
  for (const id of range(posts)) {
    const { copy, category, datePublished } = article(id);
    const sections = [...copy.sections, ...article(id + posts).copy.sections];
    const classic = sections.map(
      ({ heading, bodyHtml }) =>
        `<h2>${heading}</h2>\n${bodyHtml.replaceAll("<p>", "").replaceAll("</p>", "\n\n")}`,
    );
    appendFileSync(
      file,
      `<item><title>${copy.title}</title><link>https://old.example/post-${id}/</link><wp:post_id>${id}</wp:post_id>
      <content:encoded><![CDATA[${classic.slice(0, 11).join("\n")}]]></content:encoded><wp:post_date>${datePublished} 10:00:00</wp:post_date>
      <wp:status>publish</wp:status><wp:post_type>post</wp:post_type><category domain="category" nicename="c${id % 12}">${category}</category></item>`,
    );
  }
  appendFileSync(file, "</channel></rss>");
}

async function timed(dataDir: string, ...args: string[]): Promise<string> {
  const options = { env: { POSTERN_DATA_DIR: dataDir }, maxBuffer: 1e9 };
  const { stderr } = await promisify(execFile)(
    "/usr/bin/time",
    ["-f", "%e %M", process.execPath, PROGRAM, ...args],
    options,
  );
  const [seconds = NaN, kibibytes = NaN] = stderr.trim().split(" ").map(Number);
  return `${figure(seconds)} s, ${Math.round(kibibytes / 1024)} MiB`;
}

for (const posts of [1000, 10_000]) {
  const folder = scratchFolder();
  const file = join(folder, "export.xml");
  writeExport(file, posts);
  const postern = await startPostern();
  const run = (...args: string[]) => timed(postern.dataDir, ...args);

  let result: string | undefined;
  const importing = run("import", file).then((taken) => (result = taken));
  const slowest = { page: 0, delivery: 0 };
  for (let number = 0; !result; number++) {
    const delivered = await eachOnce(
      [payload("article.published", { article: article(number) })],
      postern.deliver,
    );
    slowest.delivery = Math.max(slowest.delivery, delivered.median);
    slowest.page = Math.max(
      slowest.page,
      (await eachOnce([pathOf(number)], (path) => postern.request(path))).median,
    );
    await sleep(500);
  }
  report(`import, ${posts} posts in ${Math.round(statSync(file).size / 1e6)} MB`, await importing);
  report("meanwhile, the slowest page and delivery, ms", slowest.page, slowest.delivery);
  await postern.stop();

  const commands = [
    ["--version"],
    ["article", "get", "/post-1"],
    ["article", "list"],
    ["settings"],
    ["user", "list"],
    ["export", join(folder, "markdown"), "--format", "markdown"],
    ["export", join(folder, "static"), "--format", "static"],
    ["backup", join(folder, "backup.tar.gz")],
    ["restore", join(folder, "backup.tar.gz"), "--force"],
  ];
  for (const args of commands)
    report(args.filter((word) => !word.includes("/")).join(" "), await run(...args));
}
