// @ts-check
// The host's change of stakes, and what the table is told of changes to come.

import { form } from "../page/controls.js";
import { showDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { restoreDrafts } from "../page/drafts.js";
import { notify } from "../page/notice.js";
import { listed, number, words } from "../page/words.js";
import { createOptions, STAKES } from "../setup/options.js";
import { ENDING } from "../setup/schedule.js";

/** @import {View} from "../client/types.js" */

/** @param {import("../page/game.js").Game} game */
export function changeStakes(game) {
  const { view, rules } = game;
  const fields = createOptions(STAKES, ENDING);
  fields.show(rules, { ...view.options, ...view.pending_options });
  async function change() {
    const options = fields.read();
    if (Object.keys(options).length) {
      await game.postAsHost("/actions", { type: "change_options", options });
      notify("The change applies from the next deal.");
    }
    dialog.close();
  }
  const help =
    "Changes apply from the next deal. An empty field keeps its value, unless that follows " +
    "another, as the small blind follows the big one.";
  const dialog = showDialog(
    "Change the stakes",
    form(
      `stakes ${game.id}`,
      change,
      h("p.quiet", help),
      fields.body,
      h("button.primary", "Change from the next deal"),
    ),
  );
  restoreDrafts(dialog);
}

/** @param {any} value */
function valueWords(value) {
  if (typeof value === "number") return number(value);
  if (value === null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return words(value).toLowerCase();
  if (value.of) return `${value.percent}% of the ${words(value.of).toLowerCase()}`;
  return value.to ? number(value.chips) : "as in the rule sheet";
}

/** @param {Record<string, unknown>} options */
const optionWords = (options) =>
  listed(
    Object.entries(options).map(
      ([name, value]) => `${words(name).toLowerCase()} ${valueWords(value)}`,
    ),
  );

/**
 * A sentence for each change of options that is to come.
 * @param {View} view
 */
export function comingChanges({ pending_options: pending, next_level: level, hand }) {
  return [
    Object.keys(pending).length > 0 && `From the next deal: ${optionWords(pending)}.`,
    level?.from_minute && `From minute ${level.from_minute}: ${optionWords(level.options)}.`,
    level?.from_hand &&
      level.from_hand > hand + 1 &&
      `From hand ${level.from_hand}: ${optionWords(level.options)}.`,
  ].filter(Boolean);
}
