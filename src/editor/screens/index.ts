import type { Screen } from "../screen.ts";
import { editArticle, previewArticle, sanitiseSection } from "./article.ts";
import { articles } from "./articles.ts";
import { conflict } from "./conflict.ts";
import { connection, connections } from "./connections.ts";
import { failedWork } from "./failed-work.ts";
import { history } from "./history.ts";
import { uploadImage } from "./images.ts";
import { importSite, uploadExport } from "./import.ts";
import { messages } from "./messages.ts";
import { inbox } from "./inbox.ts";
import { paths } from "./paths.ts";
import { redirects } from "./redirects.ts";
import { refused } from "./refused.ts";
import { review, reviewedPage } from "./review.ts";
import { settings } from "./settings.ts";
import { share, shared } from "./share.ts";
import { setUp, signedIn, signIn, signOut } from "./sign-in.ts";
import { topics } from "./topics.ts";
import { types } from "./types.ts";
import { users } from "./users.ts";

export const screens: Screen[] = [
  setUp,
  signIn,
  signedIn,
  signOut,
  inbox,
  review,
  reviewedPage,
  share,
  shared,
  articles,
  editArticle,
  previewArticle,
  sanitiseSection,
  uploadImage,
  conflict,
  history,
  connections,
  connection,
  refused,
  failedWork,
  types,
  paths,
  topics,
  redirects,
  importSite,
  uploadExport,
  settings,
  messages,
  users,
];
