import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { copyFile, mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import {
  isReachedDirectly,
  mayBePublic,
  plainFileIn,
  publicFolder,
} from "../../content/addresses/public-files.ts";
import { ancestorsOf, encodePath, normalisePath } from "../../content/values/paths.ts";
import type { Db } from "../../db/db.ts";
import type { ImageOptions } from "./images.ts";
import { oldPathOf } from "./old-addresses.ts";
import type { OldPost } from "./source.ts";

/** Documents, archives and recordings. A browser runs none of them, as it would HTML, SVG or XML. */
const COPIED =
  /\.(pdf|epub|txt|csv|rtf|ics|gpx|docx?|xlsx?|pptx?|od[tsp]|zip|gz|tgz|7z|mp3|m4a|ogg|wav|flac|mp4|webm|mov)$/i;

/** What precedes a file's place in the uploads folder, on WordPress and on Ghost. */
const UPLOADS = /\/(?:uploads|content(?=\/(?:files|media)\/))(\/.*)/;

/** Copies the files that public posts link to into `public/`, where they keep their addresses. */
export class LinkedFiles {
  /** The paths that were copied, or that a dry run would copy. */
  readonly copied = new Set<string>();
  readonly #db: Db;
  readonly #options: ImageOptions;
  readonly #wanted = new WeakMap<OldPost, Map<string, string>>();

  constructor(db: Db, options: ImageOptions) {
    this.#db = db;
    this.#options = options;
  }

  /** Returns the address that the post should link to, if `href` names a file that will be copied. */
  want(post: OldPost, href: string): string | undefined {
    const { oldSite, siteUrl, uploads } = this.#options;
    const [, address = "", suffix] = /^([^?#]*)(.*)$/s.exec(href) ?? [];
    const path =
      (oldSite && oldPathOf(address, oldSite, siteUrl)) ??
      (/^\/(?!\/)/.test(address) ? normalisePath(address) : undefined);
    if (!path || !COPIED.test(path)) return undefined;
    const name = UPLOADS.exec(path)?.[1];
    const file = (uploads && name && plainFileIn(uploads, name)) || post.linkedFileOf?.(path);
    const problem = file ? this.#problem(post, path, file) : "it was not found among the uploads";
    if (file && !problem) {
      this.#wanted.set(post, (this.#wanted.get(post) ?? new Map<string, string>()).set(path, file));
      return encodePath(path) + suffix;
    }
    if (file || uploads) post.notes.push(`the file ${path.slice(0, 200)} was not copied, because ${problem}`);
    return undefined;
  }

  /** Call it once the posts are known to be public here. */
  async copyFor(posts: OldPost[]): Promise<void> {
    const db = this.#db;
    for (const [path, file] of posts.flatMap((post) => [...(this.#wanted.get(post) ?? [])])) {
      const target = join(publicFolder(db.dataDir), path);
      if (this.copied.has(path) || existsSync(target)) continue;
      this.copied.add(path);
      if (this.#options.dryRun) continue;
      await mkdir(dirname(target), { recursive: true });
      // A dotfile is not served, so no reader gets half of it.
      const unfinished = join(dirname(target), `.${randomUUID()}`);
      try {
        await copyFile(file, unfinished);
        await rename(unfinished, target);
      } finally {
        await rm(unfinished, { force: true });
      }
      await db.write(() => db.changes.touch(`path:${path}`));
    }
  }

  #problem({ details }: OldPost, path: string, file: string): string | undefined {
    const folder = publicFolder(this.#db.dataDir);
    const exists = (place: string) => existsSync(join(folder, place));
    const isFolder = (place: string) =>
      statSync(join(folder, place)).isDirectory() && isReachedDirectly(folder, place);
    if (details.status !== "live") return "the post is not public";
    if (!mayBePublic(path)) return "Postern cannot serve a file at that address";
    const present = plainFileIn(folder, path);
    const isTaken = present
      ? statSync(present).size !== statSync(file).size
      : exists(path) || !ancestorsOf(path).filter(exists).every(isFolder);
    return isTaken ? "something else has its place in public/" : undefined;
  }
}
