// @ts-check
// The plays of a drawing turn, each with its price.

import { labelled } from "../page/controls.js";
import { h } from "../page/dom.js";
import { words } from "../page/words.js";
import { numbersIn, structure } from "./structure.js";

const HELP =
  "0 is free, and 1, 2, 3 rises by round. A play with no price is not offered. " +
  "A player may always stand.";

/** @type {import("./fields.js").Field} */
export const prices = (option, main) =>
  structure(option, main, (/** @type {Record<string, unknown>} */ start, _, keep) => {
    const given = { ...start };
    /** @param {string} play */
    function drawPrice(play) {
      const input = h("input", {
        "data-field": `${main.name}.${play}`,
        "data-key": play,
        "aria-label": `Price of ${words(play).toLowerCase()}`,
        value: [given[play] ?? []].flat().join(", "),
        placeholder: "not offered",
        oninput() {
          const each = numbersIn(input.value);
          if (each.length) given[play] = each.length > 1 ? each : each[0];
          else delete given[play];
          keep(given);
        },
      });
      return labelled(words(play), input);
    }
    const plays = Object.keys(option.schema.properties).filter((play) => play !== "stand");
    return h("div.prices", plays.map(drawPrice), h("small", HELP));
  });
