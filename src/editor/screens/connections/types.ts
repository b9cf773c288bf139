import { z } from "zod";
import { LOCAL } from "../../../content/articles/article.ts";
import * as field from "../../../content/values/fields.ts";
import { slugify } from "../../../content/values/paths.ts";
import { listTypes, saveType } from "../../../content/structure/content-types.ts";
import type { Db } from "../../../db/db.ts";
import { Refusal, validate } from "../../../refusal.ts";
import type { Screen } from "../../screen.ts";

export const typeChoices = (db: Db) => listTypes(db).map(({ key, name }) => [key, name]);

export const types: Screen = {
  path: "/types",
  needs: "owner",
  show: ({ db }) => ({ template: "types", title: "Types", rows: listTypes(db) }),
  async submit({ db, form }) {
    const typedPath = form.path("path") || `/${slugify(form.line("name"))}`;
    const { name, path } = validate(z.object({ name: field.name, path: field.sitePath }), {
      name: form.line("name"),
      path: typedPath,
    });
    await db.write(() => {
      const known = listTypes(db);
      const key = known.find((type) => type.path === path)?.key ?? (slugify(path) || path);
      if (known.some((type) => type.key === key && ![path, "/"].includes(type.path)))
        throw new Refusal("in_use", `Another type has the key “${key}”.`);
      saveType(db, { key, name, path }, LOCAL);
    });
    return "/types?done=saved";
  },
};
