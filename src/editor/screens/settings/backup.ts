import { pipeline } from "node:stream/promises";
import { byUser } from "../../../content/articles/writer.ts";
import { localTime } from "../../../content/values/dates.ts";
import { audit } from "../../../db/audit-log.ts";
import { BackupDownload, KEPT_MINUTES } from "../../../transfer/backup-download.ts";
import { readCookie } from "../../cookies.ts";
import type { Screen, ScreenRequest } from "../../screen.ts";
import { confirmPassword } from "../accounts/sign-in.ts";

/** A backup belongs to the sign-in that gave the password for it, so no other browser can fetch it. */
const downloads = new Map<string, BackupDownload>();

const signInOf = ({ req }: ScreenRequest) => readCookie(req, "postern_sign_in");

export const backup: Screen = {
  path: "/backup",
  needs: "owner",
  show: (request) => ({
    template: "backup",
    title: "Backup",
    download: downloads.get(signInOf(request)),
    keptMinutes: KEPT_MINUTES,
  }),
  async submit(request) {
    const { db, form, user } = request;
    await confirmPassword(request, form.text("password"));
    const earlier = downloads.get(signInOf(request));
    // The second half of a double click finds the work begun.
    if (earlier?.state === "making") return "/backup";
    earlier?.discard();
    const download = new BackupDownload();
    downloads.set(signInOf(request), download);
    try {
      await db.write(() => audit(db, byUser(user), "Asked for a backup to download."));
    } catch (error) {
      download.discard();
      throw error;
    }
    void download.make(db.dataDir);
    return "/backup";
  },
};

export const downloadBackup: Screen = {
  path: "/backup/download",
  needs: "owner",
  show(request) {
    const { res, site } = request;
    const download = downloads.get(signInOf(request));
    if (download?.state !== "ready") return "/backup";
    const [day] = localTime(new Date(download.startedAt).toISOString(), site.context.settings.timeZone);
    res.attachment(`postern-${day}.tar.gz`).set("Content-Length", String(download.size));
    // The browser shows a download that broke off as failed, since it knows the length.
    pipeline(download.bytes(), res).catch(() => {});
    return undefined;
  },
};
