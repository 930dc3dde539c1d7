// @ts-check
// House rules: a preset, and the options that go on top of it.

import { getRuleSet } from "../client/rulesets.js";
import { labelled, select } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { forgetDraftsIn } from "../page/drafts.js";
import { createFields } from "./fields.js";
import { savedFor } from "./saved-rules.js";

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
  const body = h("div.stack", { onchange: followLists });
  /** @type {ReturnType<typeof createFields>[]} */
  let groups = [];
  /** @type {Rules} */
  let rules;
  /** @type {Record<string, unknown>} */
  let values;
  /** @type {Map<Option, string>} The options from which each list's `usual` was last made. */
  const madeFrom = new Map();

  /** @returns {Record<string, unknown>} What differs from the values that were shown. */
  const read = () => Object.assign({}, ...groups.map((group) => group.read()));

  /** A value that follows another is left out, since that other may have been changed. */
  function inForce() {
    const fixed = Object.entries(values).filter(([name]) => !rules.options[name]?.follows);
    return { ruleset: rules.id, options: { ...Object.fromEntries(fixed), ...read() } };
  }

  /** @type {(newRules: Rules, newValues?: Record<string, unknown>) => void} */
  function show(newRules, newValues = {}) {
    [rules, values] = [newRules, newValues];
    const all = Object.keys(rules.options).filter((name) => !elsewhere.includes(name));
    const first = common.filter((name) => all.includes(name));
    const rest = all.filter((name) => !first.includes(name));
    const lists = rest.filter((name) => rules.options[name].schema?.type);
    const others = rest.filter((name) => !lists.includes(name));
    groups = [first, lists, others].map((names) =>
      createFields(described(rules, names, values), "options.", inForce),
    );
    madeFrom.clear();
    body.dataset.startsFrom = JSON.stringify([rules.id, values]);
    redraw(
      body,
      groups[0].element,
      lists.length > 0 && folded("Steps, plays and hands", groups[1].element),
      others.length && first.length
        ? folded("All other options", groups[2].element)
        : groups[2].element,
    );
    followLists();
  }

  /** A list follows the options that it `replaces` until it is given, and then they are hidden. */
  function followLists() {
    const fields = groups.flatMap((group) => group.fields);
    const { options } = inForce();
    for (const list of fields.filter(({ option }) => option.replaces?.length)) {
      const replaced = fields.filter(({ name }) => list.option.replaces.includes(name));
      const isGiven = Boolean(options[list.name]);
      for (const { element } of replaced) element.hidden = isGiven;
      if (isGiven || replaced.some(({ element }) => element.querySelector(":invalid"))) continue;
      const chosen = replaced.map(({ name }) => [name, options[name]]);
      askForUsual(list, Object.fromEntries(chosen));
    }
  }

  /** @type {(list: (typeof groups)[0]["fields"][0], chosen: object) => Promise<void>} */
  async function askForUsual({ name, option, draw }, chosen) {
    const question = JSON.stringify(chosen);
    if (question === (madeFrom.get(option) ?? "{}")) return;
    madeFrom.set(option, question);
    const answer = await getRuleSet(rules.id, chosen);
    if (madeFrom.get(option) !== question) return;
    option.usual = answer.options[name].usual;
    draw?.();
  }

  function reset() {
    forgetDraftsIn(body);
    show(rules, values);
  }

  return { element: h("details", h("summary", "House rules"), body), body, show, read, reset };
}

/** @type {(summary: string, contents: Element) => Element} */
const folded = (summary, contents) =>
  h("details", { "data-key": summary }, h("summary", summary), h("div", contents));

/**
 * The rules that this browser has saved, and every rule set's presets.
 * @param {Rules[]} ruleSets
 * @param {(chosen: {id: string, ruleset: string} | undefined) => void} onChoice
 * @param {{name?: string, chosen?: string}} settings With a `name`, the choice is kept as a draft.
 */
export function presetMenu(ruleSets, onChoice, { name, chosen = "" }) {
  const all = () => [...savedFor(ruleSets), ...ruleSets.flatMap((rules) => rules.presets)];
  const onchange = () => onChoice(all().find(({ id }) => id === menu.value));
  /** @type {HTMLSelectElement} */
  const menu = select({ name, onchange }, [["", "None"]]);

  /** @type {(label: string, choices: {id: string, name: string}[]) => Element | false} */
  const group = (label, choices) =>
    choices.length > 0 &&
    h(
      "optgroup",
      { label },
      choices.map((one) => h("option", { value: one.id }, one.name)),
    );

  /** @param {string} value */
  function list(value) {
    redraw(menu, [
      menu.options[0],
      group("Saved in this browser", savedFor(ruleSets)),
      ruleSets.map((rules) => group(rules.name, rules.presets)),
    ]);
    menu.value = value;
  }

  list(chosen);
  return { element: labelled("Preset", menu), menu, list };
}
