import { listValues } from "../../content/path-values.ts";
import { saveSettings } from "../../content/settings.ts";
import { pageOf } from "../paging.ts";
import type { Screen } from "../screen.ts";

export const paths: Screen = {
  path: "/paths",
  show: ({ db, query }) => ({
    template: "paths",
    title: "Path values",
    ...pageOf(
      query,
      (limit, after) => listValues(db, after, limit),
      (row) => row.path,
    ),
  }),
  async submit({ db, form }) {
    await db.write(() =>
      saveSettings(
        db,
        form.sent(["blockedPaths"], (name) => form.lines(name)),
      ),
    );
    return "/paths?done=saved";
  },
};
