// @ts-check
// Appointing and dismissing an app key's staff.

import { get, post, remove } from "../client/api.js";
import { confirmed } from "../page/confirm.js";
import { button, form, labelled, select } from "../page/controls.js";
import { copyable } from "../page/copyable.js";
import { h, redraw } from "../page/dom.js";
import { notify } from "../page/notice.js";
import { when, words } from "../page/words.js";

/** @typedef {{id: string, name: string, role: string, created_at: string}} Member */

const ROLES = ["referee", "viewer"].map((role) => [role, words(role)]);

/** @param {import("./lists.js").Desk} desk */
export async function staffList({ key }) {
  const list = h("ul.listing", { "aria-label": "Staff" });
  const name = h("input", { name: "name", required: true, maxlength: 64, autocomplete: "off" });
  /** @type {Map<string, string>} The tokens given out on this screen, by member. */
  const tokens = new Map();

  async function show() {
    /** @type {{staff: Member[]}} */
    const { staff } = await get("staff", key);
    redraw(list, staff.length ? staff.toReversed().map(drawMember) : h("li.quiet", "No staff."));
  }

  /** @param {{name: string, role: string}} fields */
  async function appoint(fields) {
    const { id, token } = await post("staff", fields, key);
    tokens.set(id, token);
    name.value = "";
    await show();
    list.querySelector("input")?.focus();
  }

  /** @param {Member} member */
  async function dismiss({ id, name }) {
    const warning = "Their link stops working at once. What they did stays in the record.";
    if (!(await confirmed(`Dismiss ${name}`, warning))) return;
    await remove(`staff/${id}`, key);
    await show();
    notify(`${name} is dismissed.`);
  }

  /** @param {Member} member */
  function drawMember(member) {
    const { id, name, role } = member;
    const token = tokens.get(id);
    const tab = role === "referee" ? "disputes" : null;
    return h(
      "li",
      h(
        "div.tags",
        h("bdi.title", name),
        h("span.tag", words(role)),
        h("small", `Since ${when(member.created_at)}`),
        button("Dismiss", () => dismiss(member), {
          class: "aside-link",
          "aria-label": `Dismiss ${name}`,
          "data-key": id,
        }),
      ),
      token && [
        copyable(`Link for ${name}`, { view: "host", tab, token }),
        h("small", "Send it to them now, and to nobody else. It is not shown again."),
      ],
    );
  }

  await show();
  return [
    h(
      "p.quiet",
      "A viewer reads this desk, and watches every table. A referee also sees the cards of " +
        "finished hands, rules on disputes, and may pause a game or void a hand. Neither sees a " +
        "card in play, or can seat or delete anyone.",
    ),
    form(
      "staff",
      appoint,
      h(
        "div.row",
        labelled("Name", name),
        labelled("Role", select({ name: "role" }, ROLES)),
        h("button.primary", "Appoint"),
      ),
    ),
    list,
  ];
}
