import type { Screen } from "../screen.ts";
import { deletedArticles, editArticle, previewArticle, sanitiseSection } from "./articles/article.ts";
import { articles } from "./articles/articles.ts";
import { bulkAction, chooseArticles } from "./articles/bulk.ts";
import { conflict } from "./articles/conflict.ts";
import { connection, connections } from "./connections/connections.ts";
import { samplePage, senderFields } from "./connections/fields.ts";
import { failedWork } from "./inbox/failed-work.ts";
import { deleteForGood } from "./articles/delete.ts";
import { history } from "./articles/history.ts";
import { uploadImage } from "./articles/images.ts";
import { importSite, uploadExport } from "./settings/import.ts";
import { messages } from "./settings/messages.ts";
import { inbox } from "./inbox/inbox.ts";
import { paths } from "./connections/paths.ts";
import { redirects } from "./settings/redirects.ts";
import { refused } from "./inbox/refused.ts";
import { review, reviewedPage } from "./inbox/review.ts";
import { brokenInsideLinks, deadLinks, linkedHosts, linkingArticles } from "./rules/links.ts";
import { linkRules, notices, replacements } from "./rules/rules.ts";
import { settings } from "./settings/settings.ts";
import { translations } from "./settings/translations.ts";
import { dismiss } from "./articles/losses.ts";
import { share, shared } from "./articles/share.ts";
import { setUp, signedIn, signIn, signOut } from "./accounts/sign-in.ts";
import { topics } from "./connections/topics.ts";
import { types } from "./connections/types.ts";
import { auditLog } from "./settings/audit-log.ts";
import { backup, downloadBackup } from "./settings/backup.ts";
import { account, users } from "./accounts/users.ts";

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
  dismiss,
  articles,
  chooseArticles,
  bulkAction,
  deletedArticles,
  editArticle,
  previewArticle,
  sanitiseSection,
  uploadImage,
  conflict,
  history,
  deleteForGood,
  linkedHosts,
  linkingArticles,
  brokenInsideLinks,
  deadLinks,
  replacements,
  linkRules,
  notices,
  connections,
  connection,
  senderFields,
  samplePage,
  refused,
  failedWork,
  types,
  paths,
  topics,
  redirects,
  importSite,
  uploadExport,
  settings,
  translations,
  messages,
  users,
  account,
  backup,
  downloadBackup,
  auditLog,
];
