// @ts-check
// Levels of rising stakes, which begin with a hand or by the clock.

import { button, labelled, select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { words } from "../page/words.js";
import { structure } from "./structure.js";

/** @typedef {Record<string, any>} Level */

const STARTS = [
  ["from_hand", "By hands"],
  ["from_minute", "By the clock"],
];
const LEVEL_LENGTH = 10; // hands or minutes

/** @param {Level} [level] */
const startOf = (level) => (level && "from_minute" in level ? "from_minute" : "from_hand");

/**
 * @param {Record<string, Record<string, any>>} stakes The options that a level can raise.
 * @param {() => Record<string, unknown>} readOptions The rest of the form's.
 * @param {Level[]} start
 */
export function createLevels(stakes, readOptions, start = []) {
  /**
   * A new level starts as a suggestion: the first forced bet in use, doubled.
   * @param {Level} [before]
   */
  function suggestion(before) {
    const [chosen, from] = [readOptions(), startOf(before)];
    /** @param {string} name */
    const now = (name) => Number(before?.options[name] ?? chosen[name] ?? stakes[name].default);
    const raised = Object.keys(stakes).find(now);
    const options = raised ? { [raised]: 2 * now(raised) } : {};
    return { [from]: (before?.[from] ?? 1) + LEVEL_LENGTH, options };
  }

  /** @type {(level: Level, index: number, onEdit: () => void) => Element} */
  function drawLevel(level, index, onEdit) {
    const [name, from] = [`Level ${index + 1}`, startOf(level)];
    /** @type {(owner: Level, key: string, path: string, more: object) => Element} */
    function amount(owner, key, path, more) {
      const field = `levels.${index}.${path}`;
      function oninput() {
        // An empty start stays, as null, since it says how the level begins.
        const empty = key === from ? null : undefined;
        owner[key] = input.value === "" ? empty : input.valueAsNumber;
        onEdit();
      }
      const place = { "data-field": field, "data-key": field, "data-label": words(key) };
      const input = h("input", { type: "number", value: owner[key], oninput, ...place, ...more });
      return labelled(words(key), input);
    }
    return h(
      "div.row.level",
      { role: "group", "aria-label": name, "data-field": `levels.${index}`, "data-label": name },
      amount(level, from, from, { min: 1, required: true }),
      Object.keys(stakes).map((one) => amount(level.options, one, `options.${one}`, { min: 0 })),
    );
  }

  /** @type {(given: Level[], change: (levels: Level[]) => void, keep: typeof change) => unknown} */
  function draw(given, change, keep) {
    const levels = structuredClone(given);
    // The first hand is 1, and the first minute is 0.
    const restarted = (/** @type {Level} */ level) => {
      const from = startOf(level);
      const shift = Number(menu.value === "from_hand") - Number(from === "from_hand");
      return { [menu.value]: level[from] && level[from] + shift, options: level.options };
    };
    const onchange = () => change(levels.map(restarted));
    const menu = select({ onchange, "data-key": "rise" }, STARTS, startOf(levels[0]));
    const repeats = { "data-repeats": true };
    return [
      h("p.quiet", "Levels raise the stakes as the game goes on. An empty field changes nothing."),
      levels.length > 0 && h("div.grid", labelled("Levels rise", menu)),
      levels.map((level, index) => drawLevel(level, index, () => keep(levels))),
      h(
        "div.row",
        button("Add a level", () => change([...levels, suggestion(levels.at(-1))]), repeats),
        levels.length > 0 &&
          button("Remove the last level", () => change(levels.slice(0, -1)), repeats),
      ),
    ];
  }

  const main = { name: "levels", "aria-label": "Levels" };
  const [controls, read] = structure({ default: start }, main, draw);
  return {
    element: h("div", { "data-field": "levels", "data-label": "Levels" }, controls),
    read: () => /** @type {Level[]} */ (read() ?? start),
  };
}
