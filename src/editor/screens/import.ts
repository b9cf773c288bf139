import { execFile, type ExecFileException } from "node:child_process";
import { createWriteStream } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import { isWebAddress } from "../../content/values/paths.ts";
import { temporaryFolder } from "../../db/data-folder.ts";
import type { Db } from "../../db/db.ts";
import { packageFile } from "../../package-file.ts";
import { Refusal } from "../../refusal.ts";
import { UnreadableBody } from "../read-form.ts";
import type { Screen, ScreenRequest } from "../screen.ts";

const LARGEST_UPLOAD = 1024 ** 3;

/** As `postern import --json` prints it. */
interface Item {
  outcome: string;
  status?: string;
}

interface Job {
  name: string;
  oldSite: string;
  running: boolean;
  report?: { dryRun: boolean; items: Item[] };
  failure?: string;
}

/** A site has one import at a time. */
const jobs = new WeakMap<Db, Job>();

const folderOf = (db: Db) => join(temporaryFolder(db.dataDir), "import");

/** It is `postern import` in a process of its own, so that the site keeps answering however large the file is. */
function start({ db, siteUrl }: ScreenRequest, job: Job, ...options: string[]): void {
  const args = [
    packageFile("dist/src/cli/main.js"),
    "import",
    "--json",
    ...options,
    ...(job.oldSite ? ["--old-site", job.oldSite] : []),
    "--",
    job.name,
  ];
  const env = { POSTERN_DATA_DIR: db.dataDir, POSTERN_SITE_URL: siteUrl.url("/") };
  jobs.set(db, Object.assign(job, { running: true }));
  promisify(execFile)(process.execPath, args, { cwd: folderOf(db), env, maxBuffer: 256 * 1024 ** 2 })
    .then(({ stdout }) => (job.report = JSON.parse(stdout)))
    .catch(
      ({ stderr, message }: ExecFileException) =>
        (job.failure = stderr?.replace(/^postern: /, "") || message),
    )
    .then(() =>
      job.failure || !job.report?.dryRun ? rm(folderOf(db), { recursive: true, force: true }) : undefined,
    )
    .catch(() => {})
    .finally(() => (job.running = false));
}

export const uploadExport: Screen = {
  path: "/import/upload",
  takesFile: true,
  async submit(request) {
    const { db, req, res, query } = request;
    const oldSite = query.line("oldSite");
    if (jobs.get(db)?.running) throw new Refusal("in_use", "Another import is running.");
    const size = req.headers["content-length"];
    if (!size) throw new UnreadableBody(411, "An upload must state its length.");
    if (Number(size) > LARGEST_UPLOAD) throw new UnreadableBody(413, "An upload may have up to 1 GB.");
    if (oldSite && !isWebAddress(oldSite))
      throw new Refusal("invalid", "The old site's address must start with https://.");
    const job = {
      name:
        query
          .line("name")
          .replace(/[^\p{L}\p{N}._-]+/gu, "-")
          .slice(-60)
          .replace(/^\.+/, "") || "export",
      oldSite,
      running: true,
    };
    jobs.set(db, job);
    try {
      await rm(folderOf(db), { recursive: true, force: true });
      await mkdir(folderOf(db));
      await pipeline(req, createWriteStream(join(folderOf(db), job.name)));
    } catch (cause) {
      jobs.delete(db);
      throw new Refusal("unavailable", "The file did not arrive whole, or the disk is full.", { cause });
    }
    start(request, job, "--dry-run");
    return void res.json({ ok: true });
  },
};

export const importSite: Screen = {
  path: "/import",
  show: ({ db }) => ({ template: "import", title: "Import", job: jobs.get(db) }),
  submit(request) {
    const job = jobs.get(request.db);
    if (!job?.report?.dryRun || job.running || job.failure)
      throw new Refusal("invalid", "Upload a file, and look at its dry run, first.");
    start(request, job);
    return "/import";
  },
};
