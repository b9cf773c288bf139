import { listInEachLanguage } from "../../../content/derived/read-lists.ts";
import { listKey } from "../../../content/derived/update-lists.ts";
import { listTypes } from "../../../content/structure/content-types.ts";
import { addType, editType, removeType } from "../../../content/structure/edit-types.ts";
import type { Db } from "../../../db/db.ts";
import { usesAutopseo } from "../../menu.ts";
import type { Screen } from "../../screen.ts";

export const typeChoices = (db: Db) => listTypes(db).map(({ key, name }) => [key, name]);

export const types: Screen = {
  path: "/types",
  needs: "owner",
  show(request) {
    const { db, query, form } = request;
    const rows = listTypes(db).map((type) => ({
      ...type,
      articles: listInEachLanguage(db, listKey.type(type.key))[0]?.size ?? 0,
    }));
    const editing = rows.find(({ key }) => key === (form.get("edit") ?? query.get("edit")));
    return { template: "types", title: "Types", rows, editing, usesAutopseo: usesAutopseo(request) };
  },
  async submit({ db, siteUrl, form }) {
    const typed = { name: form.line("name"), path: form.line("path") };
    await db.write(() => {
      if (form.has("remove")) removeType(db, form.text("remove"));
      else if (form.has("edit")) editType(db, siteUrl, form.text("edit"), typed);
      else addType(db, siteUrl, typed);
    });
    return `/types?done=${form.has("remove") ? "typeRemoved" : "saved"}`;
  },
};
