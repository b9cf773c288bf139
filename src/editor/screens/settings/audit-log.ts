import { readAuditLog } from "../../../db/audit-log.ts";
import { pageOf } from "../../paging.ts";
import type { Screen } from "../../screen.ts";

export const auditLog: Screen = {
  path: "/audit-log",
  needs: "owner",
  show: ({ db, query }) => ({
    template: "audit-log",
    title: "Audit log",
    ...pageOf(
      query,
      (limit, after) => readAuditLog(db, limit, Number(after)),
      (row) => row.id,
    ),
  }),
};
