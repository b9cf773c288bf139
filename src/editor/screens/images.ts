import express from "express";
import { LARGEST_DOWNLOAD } from "../../media/fetch.ts";
import { largestSize } from "../../media/images.ts";
import { storeImage } from "../../media/store-image.ts";
import { Refusal } from "../../refusal.ts";
import type { Screen } from "../screen.ts";

const readFile = express.raw({ type: () => true, limit: LARGEST_DOWNLOAD, inflate: false });

export const uploadImage: Screen = {
  path: "/images",
  takesFile: true,
  async submit({ db, req, res, address }) {
    const failure = await new Promise((done) => readFile(req, res, done));
    if (failure || !Buffer.isBuffer(req.body)) throw new Refusal("invalid", "An image may have up to 20 MB.");
    const { path } = largestSize(await storeImage(db, req.body));
    res.json({ path, href: address.href(path) });
    return undefined;
  },
};
