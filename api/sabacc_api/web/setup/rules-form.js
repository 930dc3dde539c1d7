// @ts-check
// A game's rules, for any form that sets one up: the rule set, a preset or saved rules to start
// from, and the house rules on top.

import { post } from "../client/api.js";
import { getRuleSet } from "../client/rulesets.js";
import { confirmed } from "../page/confirm.js";
import { button } from "../page/controls.js";
import { h } from "../page/dom.js";
import { saveDraft } from "../page/drafts.js";
import { fieldsAreValid } from "../page/problems.js";
import { cardFace } from "../table/card.js";
import { showSheet } from "../table/sheet.js";
import { createOptions, presetMenu, STAKES } from "./options.js";
import { askToSave, deleteSaved, savedFor } from "./saved-rules.js";
import { createSchedule, ENDING } from "./schedule.js";

/** @import {Preset, Rules} from "../client/types.js" */
/** @import {Chosen} from "../table/sheet.js" */
/** @import {Saved} from "./saved-rules.js" */

/**
 * @param {Rules[]} ruleSets
 * @param {import("./schedule.js").Parts & {onChoice?: (rules: Rules) => void}} [settings]
 */
export function createRulesForm(ruleSets, { onChoice, ...parts } = {}) {
  const options = createOptions([...STAKES, "max_rounds", "star_value"], ENDING);
  const schedule = createSchedule(options.read, parts);
  const { element: presets, menu, list } = presetMenu(ruleSets, choosePreset, { name: "preset" });
  const deleting = button("Delete these saved rules", remove);
  let rules = ruleSets[0];
  /** @type {Preset | undefined} */
  let preset;
  /** @type {Saved | undefined} */
  let saved;

  /** @param {string} chosen The menu's new value. */
  function listSaved(chosen) {
    list(chosen);
    saveDraft(menu);
  }

  /** @param {Rules} newRules */
  function choose(newRules) {
    rules = newRules;
    preset = rules.presets.find(({ id }) => id === menu.value);
    saved = savedFor([rules]).find(({ id }) => id === menu.value);
    if (menu.value && !preset && !saved) listSaved(""); // it was another rule set's, or is deleted
    options.show(rules, (preset ?? saved)?.options);
    schedule.show(rules, preset ?? saved ?? {});
    deleting.hidden = !saved;
    onChoice?.(rules);
  }

  /** @param {{ruleset: string} | undefined} chosen */
  function choosePreset(chosen) {
    const chosenRules = ruleSets.find(({ id }) => id === chosen?.ruleset) ?? rules;
    const radio = tiles.querySelector(`[value="${chosenRules.id}"]`);
    radio.checked = true;
    saveDraft(radio);
    choose(chosenRules);
  }

  /** @returns {Chosen} */
  function read() {
    const { options: ending, ...length } = schedule.read();
    const chosen = { ...saved?.options, ...options.read(), ...ending };
    return { ruleset: rules.id, preset: preset?.id, options: chosen, ...length };
  }

  async function preview() {
    if (!fieldsAreValid(element)) return;
    const chosen = read();
    const sheet = await post("rules", chosen);
    showSheet(sheet, await getRuleSet(rules.id, sheet.options), {
      ...chosen,
      stack: schedule.stack(),
    });
  }

  async function save() {
    if (!fieldsAreValid(element)) return;
    const { preset: _, ...chosen } = read();
    await post("rules", read()); // rules that the server refuses are not worth keeping
    const whole = { ...preset?.options, ...chosen.options };
    const kept = { ...chosen, options: whole, stack: schedule.stack(), ...schedule.leftOut() };
    askToSave(kept, saved?.name, ({ id }) => {
      reset(); // the edits are now the saved rules', and no longer the preset's
      listSaved(id);
      choose(rules);
    });
  }

  function reset() {
    options.reset();
    schedule.reset();
  }

  async function remove() {
    const doomed = saved;
    if (!doomed || !(await confirmed(`Delete ${doomed.name}`, "Tables keep their rules."))) return;
    deleteSaved(doomed);
    choose(rules);
  }

  /** @type {(one: Rules, index: number) => Element} */
  const tile = (one, index) =>
    h(
      "label.tile",
      h("input", {
        type: "radio",
        name: "ruleset",
        value: one.id,
        checked: index === 0,
        onchange: () => choose(one),
      }),
      h("span", h("b", one.name), " ", h("small", one.summary)),
      h("span.fan", { "aria-hidden": "true" }, sampleCards(one, 2, index)),
    );
  const tiles = h("div.tiles", ruleSets.map(tile));
  const element = h(
    "div.stack",
    options.element,
    schedule.element,
    h(
      "div.row",
      button("Rule sheet", preview),
      button("Save the rules", save),
      button("Reset the rules", reset),
      deleting,
    ),
  );
  choose(rules);
  return {
    chooser: h("div.stack", h("fieldset", h("legend", "Rule set"), tiles), h("div.grid", presets)),
    element,
    read,
    stack: schedule.stack,
  };
}

/**
 * Cards from all over the deck, for show. Each `variant` gives others.
 * @param {Rules} rules
 * @param {number} count
 */
export function sampleCards({ deck }, count, variant = 0) {
  /** @param {number} index */
  const place = (index) =>
    deck.length - 1 - Math.floor(((count - 1 - index) * deck.length) / count) - variant;
  return Array.from({ length: count }, (_, index) => cardFace(deck.at(place(index) % deck.length)));
}
