// @ts-check
// The options that put things in order: a hand's steps, and the comparisons that break a tie.

import { form } from "../page/controls.js";
import { showDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { words } from "../page/words.js";
import { entryFields, settingWords, shortest } from "./entry-fields.js";
import { orderedList } from "./ordered-list.js";
import { structure } from "./structure.js";

/** @import {Field} from "./fields.js" */
/** @typedef {string | Record<string, any>} Comparison */

/** @type {Record<string, string>} Where a name on the wire would puzzle a host. */
const WORDS = {
  deal_up: "Deal a card face up",
  announce: "Announce totals",
  low_key: "Lower set or run",
  high_key: "Higher set or run",
  high_positive_sum: "Higher sum of positive cards",
  low_positive_sum: "Lower sum of positive cards",
  high_positive_card: "Highest positive card",
  low_positive_card: "Lowest positive card",
  high_size: "Highest card of either sign",
  one_suit: "All of one suit",
  suit: "Best suit",
};

/** @param {string} name */
const label = (name) => WORDS[name] ?? words(name);

/** @type {Field} */
export function steps(option, main) {
  const kind = { label, offered: option.schema.items.enum, most: option.schema.maxItems };
  return structure(option, main, (/** @type {string[]} */ list, change) =>
    orderedList(main, list, change, kind),
  );
}

/** @type {(comparison: Comparison) => Record<string, any>} */
const inFull = (comparison) => (typeof comparison === "string" ? { by: comparison } : comparison);

/** @type {Field} */
export function tieOrder(option, main) {
  const [bare, { properties }] = option.schema.items.anyOf;
  /** @param {string} by One that cannot stand alone needs an order of suits. */
  const fresh = (by) => (bare.enum.includes(by) ? by : { by, order: properties.order.items.enum });

  return structure(option, main, (/** @type {Comparison[]} */ list, change) =>
    orderedList(main, list, change, {
      label: (one) => label(inFull(one).by),
      detail(one) {
        const { by: _, ...settings } = inFull(one);
        return settingWords(settings);
      },
      edit(one, index) {
        const entry = inFull(one);
        const names = ["only", entry.order ? "order" : "all"];
        const fields = entryFields(properties, names, entry);
        function done() {
          dialog.close();
          change(list.with(index, shortest({ ...entry, ...fields.read() }, "by")));
        }
        const editor = form("", done, fields.element, h("button.primary", "Done"));
        const dialog = showDialog(label(entry.by), editor);
      },
      offered: properties.by.enum.map(fresh),
      most: option.schema.maxItems,
    }),
  );
}
