// @ts-check
// Fields for options and terms, made from the API's description of each.

import { select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { withCode, words } from "../page/words.js";
import { namedHands } from "./named-hands.js";
import { prices } from "./prices.js";
import { steps, tieOrder } from "./sequences.js";
import { unlessSame } from "./structure.js";

/** @typedef {Record<string, any>} Option As a rule set describes it. */
/** @typedef {{name: string, "aria-label": string}} Main The main control's attributes. */
/**
 * @typedef {() => {ruleset: string, options: Record<string, unknown>}} InForce The whole form's.
 */
/**
 * Gives an option's controls, a function that reads them, and perhaps one that draws them again
 * once the option's `usual` has changed. Undefined is read for the default.
 * @typedef {(option: Option, main: Main, inForce?: InForce) =>
 *   [unknown, () => unknown, (() => void)?]} Field
 */

/** @type {Record<string, Field>} By an option's `type`. */
const BY_TYPE = {
  boolean: (option, main) => choice({ ...option, choices: [true, false] }, main),
  choice,
  integer(option, main) {
    const input = amount(option, main);
    return orNone(option, main, [input, () => numberIn(input)]);
  },
  fine: chipsOrShare,
  list(option, { name, ...label }) {
    /** @type {HTMLInputElement[]} */
    const boxes = option.choices.map((/** @type {string} */ value) =>
      h("input", { type: "checkbox", name, value }),
    );
    const group = h(
      "span.row",
      { role: "group", ...label },
      boxes.map((box) => h("label", box, " ", words(box.value))),
    );
    return [group, () => boxes.filter((box) => box.checked).map((box) => box.value)];
  },
};

/**
 * An option with a JSON Schema gets the controls for its shape, which a title names.
 * @type {Field}
 */
function bySchema(option, main, inForce) {
  const { anyOf = [] } = option.schema.items ?? option.schema;
  /** @param {string} title */
  const shape = (title) => anyOf.find((/** @type {Option} */ one) => one.title === title);
  const [share, fee] = [shape("ShareOfPot"), shape("FoldFee")];
  if (share) {
    const limit = { ...option, min: 0, nullable: true, choices: share.properties.of.enum };
    return orNone(limit, main, chipsOrShare(limit, main));
  }
  if (fee) return chipsToPot({ ...option, choices: fee.properties.to.enum }, main);
  if (shape("NamedHand")) return namedHands(option, main, inForce);
  if (shape("TieComparison")) return tieOrder(option, main);
  return (option.schema.items ? steps : prices)(option, main);
}

/**
 * Lets a limit that is set by default be lifted.
 * @type {(option: Option, main: Main, field: ReturnType<Field>) => ReturnType<Field>}
 */
function orNone(option, main, [controls, read]) {
  if (!option.nullable || option.default === null) return [controls, read];
  const none = h("input", { type: "checkbox", name: `${main.name}.none` });
  return [[controls, h("label", none, " No limit")], () => (none.checked ? null : read())];
}

/** @type {Field} */
function chipsOrShare(option, main) {
  const [usual, usualPot] = [option.default?.percent ?? option.default, option.default?.of ?? ""];
  const input = amount({ ...option, default: usual }, main);
  const shares = option.choices.map((/** @type {string} */ pot) => [
    pot,
    `% of the ${words(pot).toLowerCase()}`,
  ]);
  const unit = select(
    { name: `${main.name}.of`, "aria-label": `${main["aria-label"]}, in` },
    [["", "chips"], ...shares],
    usualPot,
  );
  function read() {
    // A number that is shown as the default goes with a new unit too.
    const shown = unit.value === usualPot || option.follows ? undefined : (usual ?? undefined);
    const value = numberIn(input) ?? shown;
    return value !== undefined && unit.value ? { percent: value, of: unit.value } : value;
  }
  return [[input, unit], read];
}

/** @type {Field} */
function chipsToPot({ choices, default: usual }, main) {
  const input = amount({ min: 0, default: usual?.chips ?? 0 }, main);
  const pot = select(
    { name: `${main.name}.to`, "aria-label": `${main["aria-label"]}, paid to` },
    choices.map((/** @type {string} */ name) => [name, `to ${words(name).toLowerCase()}`]),
    usual?.to,
  );
  function read() {
    const chips = numberIn(input) ?? usual?.chips;
    return unlessSame(chips ? { chips, to: pot.value } : null, usual);
  }
  return [[input, pot], read];
}

/** @type {Record<string, string>} Where a name on the wire would puzzle a host. */
const CHOICE_WORDS = {
  host: "When the host ends it",
  one_left: "Knock-out: one player is left",
  sabacc_pot_won: "When the sabacc pot is won",
  all_have_dealt: "When everyone has dealt",
  true: "Yes",
  false: "No",
};

/**
 * A choice with no default starts empty, so that none is made for the visitor unseen.
 * @type {Field}
 */
function choice(option, main) {
  /** @type {{choices?: any[], default?: unknown}} */
  const { choices = [], default: usual } = option;
  const required = usual === undefined;
  const offered = choices.map((value) => [value, CHOICE_WORDS[value] ?? words(value)]);
  const menu = select(
    { ...main, required },
    required ? [["", "Choose…"], ...offered] : offered,
    usual,
  );
  return [menu, () => choices.find((value) => String(value) === menu.value && value !== usual)];
}

/** @type {(option: Option, main: Main) => HTMLInputElement} */
const amount = ({ min, max, follows, default: usual }, main) =>
  h("input", { ...main, type: "number", min, max, placeholder: follows ?? usual ?? "no limit" });

/** @param {HTMLInputElement} input */
const numberIn = (input) => (input.value === "" ? undefined : input.valueAsNumber);

/**
 * @param {Record<string, Option>} described Such as a rule set's `options` or `terms`.
 * @param {string} prefix It starts each field's path in the request.
 * @param {InForce} [inForce]
 */
export function createFields(described, prefix = "", inForce = undefined) {
  const fields = Object.entries(described).map(([name, option]) => {
    const field = option.schema ? bySchema : BY_TYPE[option.type];
    const main = { name: prefix + name, "aria-label": words(name) };
    const [controls, read, draw] = field(option, main, inForce);
    const element = h(
      "div.labelled",
      { "data-field": prefix + name, "data-label": words(name) },
      h("span", { "aria-hidden": "true" }, words(name)),
      h("div.row", controls),
      option.description && h("small", withCode(option.description.replace(/; null for .*/, "."))),
    );
    return { name, option, element, read, draw };
  });
  /** @returns {Record<string, unknown>} What differs from the defaults. */
  const read = () =>
    Object.fromEntries(
      fields.map((field) => [field.name, field.read()]).filter(([, value]) => value !== undefined),
    );
  return {
    element: h(
      "div.grid",
      fields.map((field) => field.element),
    ),
    fields,
    read,
  };
}
