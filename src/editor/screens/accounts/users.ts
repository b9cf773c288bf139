import { Refusal } from "../../../refusal.ts";
import { addUser, changePassword, listUsers, removeUser, userName } from "../../../accounts/users.ts";
import type { Screen } from "../../screen.ts";
import { signInAs, checkPassword } from "./sign-in.ts";

export const users: Screen = {
  path: "/users",
  needs: "owner",
  show: ({ db }) => ({ template: "users", title: "Users", rows: listUsers(db) }),
  async submit(request) {
    const { db, form, user } = request;
    if (form.has("remove")) {
      if (userName(form.text("remove")) === user)
        throw new Refusal("not_allowed", "You cannot remove yourself.");
      await db.write(() => removeUser(db, form.text("remove")));
    } else if (form.has("newPassword")) {
      await checkPassword(request, user, form.text("currentPassword"));
      await signInAs(request, await changePassword(db, user, form.text("newPassword")));
    } else {
      await addUser(db, form.line("name"), form.text("password"));
    }
    return "/users?done=saved";
  },
};
