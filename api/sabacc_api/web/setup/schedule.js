// @ts-check
// The shape of a whole game: its starting stacks, what ends it, and levels of rising stakes.

import { button, labelled } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { saveDraft } from "../page/drafts.js";
import { words } from "../page/words.js";
import { createFields } from "./fields.js";
import { described, FORCED_BETS } from "./options.js";

/** @import {Rules} from "../client/types.js" */

export const ENDING = ["game_ends"];

const HANDS_IN_A_LEVEL = 10;

/** @param {() => Record<string, unknown>} readOptions The rest of the form's. */
export function createSchedule(readOptions) {
  const [ending, list] = [h("div"), h("div.stack")];
  const stack = h("input", {
    type: "number",
    name: "stack",
    min: 0,
    placeholder: "the usual",
    "data-field": "seats.0.stack",
    "data-label": "Starting stack",
  });
  // It is a field so that the number of levels is kept with the other drafts.
  const count = h("input", { type: "hidden", name: "level count", value: 0, onchange: showLevels });
  const remove = button("Remove the last level", () => resize(-1), { "data-repeats": true });
  const element = h(
    "details",
    h("summary", "Stacks and knock-out"),
    h(
      "div.stack",
      h("div.grid", labelled("Starting stack", stack), ending),
      h("p.quiet", "Levels raise the stakes from a given hand on. An empty field changes nothing."),
      list,
      h("div.row", button("Add a level", addLevel, { "data-repeats": true }), remove, count),
    ),
  );
  /** @type {Record<string, Record<string, any>>} The options that a level can raise. */
  let stakes = {};
  let endingFields = createFields({});

  const indexes = () => Array.from({ length: Number(count.value) }, (_, index) => index);
  /** @type {(index: number, path: string) => HTMLInputElement} */
  const field = (index, path) => list.querySelector(`[name="levels.${index}.${path}"]`);

  /** @param {number} index */
  function drawLevel(index) {
    const name = `Level ${index + 1}`;
    /** @type {(label: string, path: string, more: object) => HTMLElement} */
    const amount = (label, path, more) =>
      labelled(label, h("input", { type: "number", name: `levels.${index}.${path}`, ...more }));
    return h(
      "div.row.level",
      { role: "group", "aria-label": name, "data-field": `levels.${index}`, "data-label": name },
      amount("From hand", "from_hand", { min: 1, required: true }),
      Object.keys(stakes).map((one) => amount(words(one), `options.${one}`, { min: 0 })),
    );
  }

  function showLevels() {
    redraw(list, element.hidden ? [] : indexes().map(drawLevel));
    remove.hidden = indexes().length === 0;
  }

  /** @param {number} change */
  function resize(change) {
    count.value = Number(count.value) + change;
    saveDraft(count);
    showLevels();
  }

  /** The new level starts as a suggestion: the first forced bet in use, doubled. */
  function addLevel() {
    const [before, chosen] = [readLevels().at(-1), readOptions()];
    /** @param {string} name */
    const now = (name) => Number(before?.options[name] ?? chosen[name] ?? stakes[name].default);
    const raised = Object.keys(stakes).find(now);
    const index = indexes().length;
    resize(1);
    field(index, "from_hand").value = String((before?.from_hand ?? 1) + HANDS_IN_A_LEVEL);
    for (const name of Object.keys(stakes)) {
      field(index, `options.${name}`).value = name === raised ? String(2 * now(name)) : "";
    }
    list.lastChild.querySelectorAll("input").forEach(saveDraft);
  }

  const readLevels = () =>
    indexes().map((index) => ({
      from_hand: Number(field(index, "from_hand").value),
      options: Object.fromEntries(
        Object.keys(stakes).flatMap((name) => {
          const { value } = field(index, `options.${name}`);
          return value ? [[name, Number(value)]] : [];
        }),
      ),
    }));

  /** @type {(rules: Rules, values?: Record<string, unknown>) => void} */
  function show(rules, values) {
    stakes = described(rules, FORCED_BETS, values);
    endingFields = createFields(described(rules, ENDING, values), "options.");
    element.hidden = stack.disabled = Object.keys(stakes).length === 0;
    redraw(ending, endingFields.element);
    showLevels();
  }

  const read = () => ({
    options: endingFields.read(),
    levels: element.hidden ? [] : readLevels(),
    stack: element.hidden || stack.value === "" ? undefined : Number(stack.value),
  });

  return { element, show, read };
}
