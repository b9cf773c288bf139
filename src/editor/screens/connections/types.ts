import { z } from "zod";
import { LOCAL } from "../../../content/articles/article.ts";
import { findType, listTypes, saveType } from "../../../content/structure/content-types.ts";
import * as field from "../../../content/values/fields.ts";
import { slugify } from "../../../content/values/paths.ts";
import type { Db } from "../../../db/db.ts";
import { Refusal, validate } from "../../../refusal.ts";
import { usesAutopseo } from "../../menu.ts";
import type { Screen } from "../../screen.ts";

export const typeChoices = (db: Db) => listTypes(db).map(({ key, name }) => [key, name]);

/** It goes by the key, because types may share a path or have no list of their own. */
function rename(db: Db, key: string, name: string): void {
  const type = findType(db, key);
  if (!type) throw new Refusal("not_found", "There is no such type.");
  saveType(db, { key, path: type.path, ...validate(z.object({ name: field.name }), { name }) }, LOCAL);
}

export const types: Screen = {
  path: "/types",
  needs: "owner",
  show: (request) => ({
    template: "types",
    title: "Types",
    rows: listTypes(request.db),
    usesAutopseo: usesAutopseo(request),
  }),
  async submit({ db, form }) {
    if (form.has("rename")) {
      await db.write(() => rename(db, form.text("rename"), form.line("to")));
      return "/types?done=saved";
    }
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
