import express from "express";
import { LARGEST_DOWNLOAD } from "../../../jobs/guarded-fetch.ts";
import { largestSize } from "../../../media/images.ts";
import { storeImage } from "../../../media/store-image.ts";
import { Refusal } from "../../../refusal.ts";
import { readBody } from "../../read-form.ts";
import type { Screen } from "../../screen.ts";

const parser = express.raw({ type: () => true, limit: LARGEST_DOWNLOAD, inflate: false });

export const uploadImage: Screen = {
  path: "/images",
  needs: "editor",
  takesFile: true,
  async submit(request) {
    const bytes = await readBody(request, parser, "An image may have up to 20 MB.");
    if (!Buffer.isBuffer(bytes) || bytes.length === 0) throw new Refusal("invalid", "The file is empty.");
    const { path } = largestSize(await storeImage(request.db, bytes));
    return void request.res.json({ path, href: request.siteUrl.href(path) });
  },
};
