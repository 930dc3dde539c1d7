// @ts-check
// House rules: a preset, and the options that go on top of it.

import { labelled, select } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { createFields } from "./fields.js";

/** @import {Preset, Rules} from "../client/types.js" */
/** @import {Option} from "./fields.js" */

// Which options a form shows first. A rule set has only some of them.
export const FORCED_BETS = ["big_blind", "hand_ante", "sabacc_ante"];
export const STAKES = [
  ...["big_blind", "small_blind", "hand_ante", "sabacc_ante", "min_bet", "max_bet", "max_raises"],
  ...["fold_fee", "bomb_fine", "call_fine", "starting_chips"],
];
export const JUDGING = [
  ...["star_value", "sign_tie", "zero_bombs", "idiots_array", "fairy_empress", "flexible_ace"],
  ...["prime_sabacc", "pure_sabacc", "tie_break", "final_tie", "bomb_fine", "call_fine"],
];

/**
 * The descriptions of the named options, with these `values` in place of their defaults.
 * @param {Rules} rules
 * @param {string[]} names
 * @param {Record<string, unknown>} [values]
 * @returns {Record<string, Option>}
 */
export function described(rules, names, values = {}) {
  const entries = names
    .filter((name) => name in rules.options)
    .map((name) => [
      name,
      { ...rules.options[name], ...(name in values && { default: values[name], follows: null }) },
    ]);
  return Object.fromEntries(entries);
}

/**
 * @param {string[]} common These come first, and the rest are folded away.
 * @param {string[]} [elsewhere] These have fields in another part of the form.
 */
export function createOptions(common, elsewhere = []) {
  const body = h("div.stack");
  /** @type {ReturnType<typeof createFields>[]} */
  let groups = [];

  /** @type {(rules: Rules, values?: Record<string, unknown>) => void} */
  function show(rules, values) {
    const all = Object.keys(rules.options).filter((name) => !elsewhere.includes(name));
    const first = common.filter((name) => all.includes(name));
    const rest = all.filter((name) => !first.includes(name));
    groups = [first, rest].map((names) =>
      createFields(described(rules, names, values), "options."),
    );
    const folded = h(
      "details",
      { "data-key": "other options" },
      h("summary", "All other options"),
      h("div", groups[1].element),
    );
    redraw(body, groups[0].element, rest.length && first.length ? folded : groups[1].element);
  }

  return {
    element: h("details", h("summary", "House rules"), body),
    body,
    show,
    /** @returns {Record<string, unknown>} */
    read: () => Object.assign({}, ...groups.map((group) => group.read())),
  };
}

/**
 * Every rule set's presets.
 * @param {Rules[]} ruleSets
 * @param {(preset: Preset | undefined) => void} onChoice
 * @param {{name?: string, chosen?: string}} settings With a `name`, the choice is kept as a draft.
 */
export function presetMenu(ruleSets, onChoice, { name, chosen }) {
  const presets = ruleSets.flatMap((rules) => rules.presets);
  const onchange = () => onChoice(presets.find(({ id }) => id === menu.value));
  /** @type {HTMLSelectElement} */
  const menu = select({ name, onchange }, [["", "None"]]);
  for (const rules of ruleSets.filter((one) => one.presets.length)) {
    const choices = rules.presets.map((preset) =>
      h("option", { value: preset.id, selected: preset.id === chosen }, preset.name),
    );
    menu.append(h("optgroup", { label: rules.name }, choices));
  }
  return { element: labelled("Preset", menu), menu };
}
