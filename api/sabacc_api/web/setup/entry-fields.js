// @ts-check
// The settings of one entry in a list, such as a named hand, made from its JSON Schema.

import { labelled, select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { capital, withCode, words } from "../page/words.js";
import { numbersIn } from "./structure.js";

/** @typedef {Record<string, any>} Schema */

/**
 * An empty control is read as undefined, which leaves the setting as the rule set has it.
 * @type {(schema: Schema, value: any, label: string) => [unknown, () => unknown]}
 */
function control({ type, enum: names, items, minimum: min, maximum: max }, value, label) {
  const named = { "aria-label": label };
  if (items?.enum) {
    const places = items.enum.map((/** @type {string} */ name, /** @type {number} */ index) =>
      menu(items.enum, value?.[index] ?? name, { "aria-label": `${label} ${index + 1}` }),
    );
    /** @type {(part: number) => any[]} */
    const each = (part) => places.map((/** @type {any[]} */ place) => place[part]);
    return [each(0), () => each(1).map((read) => read())];
  }
  if (names) return menu([undefined, ...names], value, named);
  if (type === "boolean") return menu([undefined, true, false], value, named);
  if (items) {
    const input = h("input", { ...named, value: value?.join(", ") });
    return [input, () => (input.value.trim() ? numbersIn(input.value) : undefined)];
  }
  const input = h("input", { ...named, type: "number", min, max, value });
  return [input, () => (input.value === "" ? undefined : input.valueAsNumber)];
}

/** @type {Record<string, string>} */
const CHOICE_WORDS = { undefined: "As usual", true: "Yes", false: "No" };

/** @type {(choices: any[], chosen: unknown, attributes: object) => [unknown, () => unknown]} */
function menu(choices, chosen, attributes) {
  const offered = choices.map((one) => [one, CHOICE_WORDS[one] ?? words(one)]);
  const element = select(attributes, offered, chosen);
  return [element, () => choices[element.selectedIndex]];
}

/**
 * @param {Record<string, Schema>} properties
 * @param {string[]} names Those to show.
 * @param {Record<string, any>} entry
 */
export function entryFields(properties, names, entry) {
  const fields = names.map((name) => {
    const [controls, read] = control(properties[name], entry[name], words(name));
    const about = capital(properties[name].description.replace(/^.*?: /, ""));
    const element = h(
      "div.labelled",
      labelled(words(name), h("span.row", controls)),
      h("small", withCode(about)),
    );
    return { name, element, read };
  });
  return {
    element: h(
      "div.grid",
      fields.map(({ element }) => element),
    ),
    read: () => Object.fromEntries(fields.map(({ name, read }) => [name, read()])),
  };
}

/**
 * An entry's settings in a few words, such as "Run: 5. Extras: yes."
 * @param {Record<string, any>} settings
 */
export function settingWords(settings) {
  /** @param {any} value */
  const said = (value) => (CHOICE_WORDS[value] ?? String(value)).toLowerCase();
  const each = Object.entries(settings).map(
    ([name, value]) => `${words(name)}: ${[value].flat().map(said).join(", ")}.`,
  );
  return each.length > 0 && h("small", each.join(" "));
}

/**
 * An entry with no settings is written as its name alone.
 * @param {Record<string, any>} entry
 * @param {string} key The field that names it.
 */
export function shortest(entry, key) {
  const given = Object.entries(entry).filter(([, value]) => value !== undefined);
  return given.length === 1 ? entry[key] : Object.fromEntries(given);
}
