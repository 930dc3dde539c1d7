// @ts-check
// Rules that this browser keeps under a name. They are offered beside the presets.

import { Problem } from "../client/api.js";
import { confirmed } from "../page/confirm.js";
import { form, labelled } from "../page/controls.js";
import { showDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { recall, remember } from "../page/memory.js";
import { notify } from "../page/notice.js";

/** @typedef {import("../table/sheet.js").WithStack} Kept With no preset. */
/** @typedef {Kept & {id: string, name: string}} Saved */

const MOST_SAVED = 50;

/** @returns {Saved[]} */
const savedRules = () => recall("saved rules") ?? [];

/** @param {{id: string}[]} ruleSets */
export const savedFor = (ruleSets) =>
  savedRules().filter(({ ruleset }) => ruleSets.some(({ id }) => id === ruleset));

/** @param {string} id */
const allBut = (id) => savedRules().filter((one) => one.id !== id);

/** @param {Saved} saved */
export const deleteSaved = ({ id }) => remember("saved rules", allBut(id));

/**
 * Asks for a name, and saves the rules under it.
 * @param {Kept} rules
 * @param {string | undefined} oldName Theirs, if they were saved before.
 * @param {(saved: Saved) => void} [onSaved]
 */
export function askToSave(rules, oldName, onSaved) {
  async function save() {
    const name = input.value.trim();
    const saved = { ...rules, id: `saved:${name}`, name };
    const others = allBut(saved.id);
    if (others.length >= MOST_SAVED) {
      const detail = `This browser keeps ${MOST_SAVED} sets of rules. Delete one first.`;
      throw new Problem({ code: "conflict", detail });
    }
    const replaces = name !== oldName && others.length < savedRules().length;
    if (replaces && !(await confirmed(`Replace ${name}`, "Other rules have this name."))) return;
    const all = [...others, saved].sort((a, b) => a.name.localeCompare(b.name));
    const lasts = remember("saved rules", all);
    dialog.close();
    onSaved?.(saved);
    notify(
      lasts
        ? `${name} is now among the presets in this browser.`
        : "This browser keeps nothing after you leave. Copy the rule sheet's link instead.",
    );
  }
  const limits = { required: true, maxlength: 64, pattern: ".*\\S.*" };
  const input = h("input", { ...limits, value: oldName, autofocus: true });
  const dialog = showDialog(
    "Save the rules",
    form("", save, labelled("Name of the rules", input), h("button.primary", "Save")),
  );
}
