/** @file Inviting members from a list of names, and the links at which they choose a password. */

import { page } from "../address.js";
import { button, make } from "../dom.js";
import { saveFile } from "../files.js";
import { link, Refusal } from "../link.js";
import { count } from "../words.js";
import { openAdminForm } from "./admin.js";
import { field, openDialog, openForm } from "./dialog.js";
import { linkBox } from "./invite.js";
import { complain } from "./notices.js";

/** @import {Fields, MemberLinks, Reading} from "wire" */

const MOST_LIST_BYTES = 128 * 1024;
const TOO_LONG = "That list is over 128 KiB. Split it, or keep only its column of names.";
const NOT_TEXT = 'That file is not UTF-8 text. Save it as "CSV UTF-8", or paste the names.';

/** @param {Fields<"admin_read_list">} list What was typed, if the admin has come back to it. */
export function openInvite(list = { text: "" }) {
  const text = make("textarea", { rows: 6, required: true }, list.text);
  const file = make("input", { type: "file", accept: ".csv,.tsv,.txt,text/*" });
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    if (chosen) text.value = (await textOf(chosen).catch(complain)) ?? text.value;
  });
  const rows = [
    make("label", {}, "A name, or a list of them", text),
    make("label", {}, "Or a file of names", file),
    field("The heading above the names, if it is not found", "column", {
      value: list.column ?? "",
    }),
    make(
      "label",
      { class: "tick" },
      make("input", { type: "checkbox", name: "no_heading", checked: Boolean(list.no_heading) }),
      "There is no heading",
    ),
  ];
  openForm("Invite members", rows, "Read the list", async ({ column, no_heading }) => {
    const typed = { text: text.value, column: column.trim() || null, no_heading: !!no_heading };
    checkSize(new Blob([JSON.stringify(typed)]));
    openNames(typed, await link.request("admin_read_list", typed));
  });
  text.focus();
}

/** @param {Blob} list */
function checkSize(list) {
  if (list.size > MOST_LIST_BYTES) throw new Refusal("bad_input", TOO_LONG);
}

/** @param {File} file */
async function textOf(file) {
  checkSize(file);
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal("bad_input", NOT_TEXT);
  }
}

/**
 * @param {Fields<"admin_read_list">} list
 * @param {Reading} reading
 */
function openNames(list, { names, source, doubt }) {
  const rows = [
    `The names in the list, ${source}:`,
    make("ol", { class: "admin-names", tabindex: 0 }, ...names.map((n) => make("li", {}, n))),
    doubt ? make("p", { class: "error" }, `That is a guess: ${doubt}.`) : null,
    make(
      "p",
      { class: "muted small" },
      "Anyone who has a password is passed over. The rest get a link, in place of any older one.",
    ),
    button("Change the list", () => openInvite(list)),
  ];
  openAdminForm("Invite these?", rows, `Invite ${count(names.length)}`, () =>
    link.request("admin_invite", { ...list, page }).then(showLinks),
  );
}

/** @param {MemberLinks} reply */
export function showLinks({ links, passed_over, csv }) {
  const advice =
    "Send each link to its owner alone. It works once, within 14 days, and is not shown again.";
  const boxes = links.map((each) =>
    make(
      "div",
      {},
      make("bdi", {}, each.name),
      ...linkBox(`Link for ${each.name}`, each.link, {}, null, "Copied."),
    ),
  );
  const parts = [
    links.length > 0 && make("p", {}, advice),
    links.length > 1 && button("Download all as CSV", () => saveFile("links.csv", [csv])),
    ...boxes,
    passed_over.length > 0 && make("p", {}, `Already members: ${passed_over.join(", ")}.`),
  ];
  openDialog("Links", make("div", { class: "form" }, ...parts));
}
