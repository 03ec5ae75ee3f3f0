/** @file The admin's panel of accounts, and what can be done to each. */

import { page } from "../address.js";
import { button, make } from "../dom.js";
import { link } from "../link.js";
import { state } from "../state.js";
import { count } from "../words.js";
import { addAdminPanel, adminList, adminRow, openAdminForm, searchBox } from "./admin.js";
import { openInvite, showLinks } from "./admin-invite.js";
import { field, openDialog } from "./dialog.js";

/** @import {Holder} from "wire" */

addAdminPanel("Members", async (like) => {
  const { members, total } = await link.request("admin_members", { like });
  const rows = members.map((member) =>
    adminRow(member.name, [member.admin && "Admin", !member.has_password && "Invited"], {
      Manage: () => openMember(member),
    }),
  );
  return [
    button("Invite members", () => openInvite(), { class: "primary large" }),
    searchBox(members.length, total),
    adminList(`Members: ${count(total)}`, rows, "Nobody has such a name."),
  ];
});

/** @param {Holder} member */
function openMember(member) {
  const { account, name, admin } = member;
  const isYou = name === state.you?.name;
  const rename = () =>
    openAdminForm(
      `Rename ${name}`,
      [
        field("New name", "name", { value: name, required: true }),
        "They keep their password and standings, and have to connect again.",
      ],
      "Rename",
      (typed) => link.request("admin_rename", { account, name: typed.name }),
    );
  const promote = () =>
    openAdminForm(
      admin ? `Demote ${name}?` : `Make ${name} an admin?`,
      [
        admin
          ? `${isYou ? "You" : "They"} lose this page, and the links that ${isYou ? "you" : "they"} made here stop working.`
          : "They can then do all that you can here, and demote you too.",
      ],
      admin ? "Demote" : "Promote",
      () => link.request("admin_promote", { account, admin: !admin }),
    );
  const remove = () =>
    openAdminForm(
      `Remove ${name}?`,
      ["This deletes the account and its place in the standings. It cannot be undone."],
      "Remove for good",
      () => link.request("admin_remove", { account }),
    );
  const choices = [
    !isYou && button(member.has_password ? "Reset password" : "New link", () => openReset(member)),
    button("Rename", rename),
    button(admin ? "Demote" : "Make an admin", promote),
    button("Remove", remove),
  ];
  openDialog(name, make("div", { class: "form" }, ...choices));
}

/** @param {Holder} member */
function openReset({ account, name, has_password }) {
  const warning =
    "Their old password works until the link is used. From then on the account cannot open " +
    "its earlier hands, so that no admin can read a member's cards. They may want to download " +
    "those first, if they are still logged in somewhere.";
  const rows = [
    "This makes a link at which they choose a password, and cancels any older one.",
    has_password && warning,
  ];
  openAdminForm(`A link for ${name}?`, rows, "Make the link", () =>
    link.request("admin_reset", { account, page }).then(showLinks),
  );
}
