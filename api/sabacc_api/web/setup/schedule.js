// @ts-check
// The shape of a whole game: what ends it, its starting stacks, and levels of rising stakes.

import { labelled, select } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { forgetDraftsIn } from "../page/drafts.js";
import { createFields } from "./fields.js";
import { createLevels } from "./levels.js";
import { described, FORCED_BETS } from "./options.js";

/** @import {Rules} from "../client/types.js" */
/** @typedef {Partial<import("./saved-rules.js").Kept>} Start A preset, saved rules, or nothing. */
/** @typedef {{stack?: boolean, ends?: boolean, levels?: boolean}} Parts False leaves one out. */

export const ENDING = ["game_ends"];

const MEASURES = [
  ["hands", "hands"],
  ["minutes", "minutes"],
  ["players", "players left"],
];

/** @param {Record<string, number>} [start] */
function endsField(start = {}) {
  const [[measure, value] = []] = Object.entries(start);
  const count = h("input", {
    type: "number",
    name: "ends.count",
    min: 1,
    value,
    placeholder: "no limit",
    "aria-label": "Stop at",
  });
  const unit = select({ name: "ends.in", "aria-label": "Stop at, in" }, MEASURES, measure);
  return {
    element: h(
      "div.labelled",
      { "data-field": "ends", "data-label": "Stop at" },
      h("span", { "aria-hidden": "true" }, "Stop at"),
      h("div.row", count, unit),
    ),
    read: () => (count.value === "" ? undefined : { [unit.value]: count.valueAsNumber }),
  };
}

/** @param {number} [value] */
function stackField(value) {
  const input = h("input", {
    type: "number",
    name: "stack",
    min: 0,
    value,
    placeholder: "the usual",
    "data-field": "seats.0.stack",
    "data-label": "Starting stack",
  });
  return {
    element: labelled("Starting stack", input),
    read: () => (input.value === "" ? undefined : input.valueAsNumber),
  };
}

/**
 * @param {() => Record<string, unknown>} readOptions The rest of the form's.
 * @param {Parts} parts
 */
export function createSchedule(readOptions, parts) {
  const body = h("div.stack");
  /** @type {ReturnType<typeof fieldsFor>} */
  let fields;
  /** @type {[Rules, Start]} */
  let shown;

  /**
   * @param {Rules} rules
   * @param {Start} start
   */
  function fieldsFor(rules, start) {
    const stakes = described(rules, FORCED_BETS, start.options);
    const staked = Object.keys(stakes).length > 0;
    /** @type {<T>(wanted: boolean | undefined, make: () => T) => T | undefined} */
    const unless = (wanted, make) => (wanted === false ? undefined : make());
    return {
      ending: createFields(described(rules, ENDING, start.options), "options."),
      ends: unless(parts.ends, () => endsField(start.ends)),
      stack: unless(staked && parts.stack, () => stackField(start.stack)),
      levels: unless(staked && parts.levels, () => createLevels(stakes, readOptions, start.levels)),
    };
  }

  /** @type {(rules: Rules, start: Start) => void} */
  function show(rules, start) {
    shown = [rules, start];
    fields = fieldsFor(rules, start);
    const { ending, ends, stack, levels } = fields;
    const first = [ending.fields[0], ends, stack].flatMap((field) => field?.element ?? []);
    body.dataset.startsFrom = JSON.stringify(["schedule", rules.id, start]);
    redraw(body, h("div.grid", first), levels?.element);
    element.hidden = first.length === 0;
  }

  const element = h("details", h("summary", "Length, stacks and levels"), body);
  return {
    element,
    show,
    read: () => ({
      options: fields.ending.read(),
      levels: fields.levels?.read(),
      ends: fields.ends?.read(),
    }),
    stack: () => fields.stack?.read(),
    /** What the rules that the form started from have for the parts that it leaves out. */
    leftOut: () =>
      Object.fromEntries(
        Object.entries(shown[1]).filter(
          ([name]) => parts[/** @type {keyof Parts} */ (name)] === false,
        ),
      ),
    reset() {
      forgetDraftsIn(body);
      show(...shown);
    },
  };
}
