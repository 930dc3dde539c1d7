// @ts-check
// Fields for options and terms, made from the API's description of each.

import { select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { withCode, words } from "../page/words.js";

/** @typedef {Record<string, any>} Option As a rule set describes it. */
/** @typedef {{name: string, "aria-label": string}} Main The main control's attributes. */
/**
 * Gives an option's controls, and a function that reads them. Undefined is the default.
 * @typedef {(option: Option, main: Main) => [unknown, () => unknown]} Field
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
 * An option with a JSON Schema gets plain controls if the page knows its shape, by its title.
 * @type {Field}
 */
function bySchema(option, main) {
  const { anyOf = [], properties = {} } = option.schema;
  /** @param {string} title */
  const shape = (title) => anyOf.find((/** @type {Option} */ one) => one.title === title);
  const [share, fee] = [shape("ShareOfPot"), shape("FoldFee")];
  if (share) {
    const limit = { ...option, min: 0, nullable: true, choices: share.properties.of.enum };
    return orNone(limit, main, chipsOrShare(limit, main));
  }
  if (fee) return chipsToPot({ ...option, choices: fee.properties.to.enum }, main);
  return Object.values(properties)[0]?.title === "Price"
    ? prices(option, main)
    : json(option, main);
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

/** @type {Field} */
function prices({ schema, default: usual }, { name, ...label }) {
  const plays = Object.keys(schema.properties).map((play) => {
    const price = h("input", {
      name: `${name}.${play}`,
      "aria-label": `Price of ${words(play).toLowerCase()}`,
      value: [usual?.[play] ?? []].flat().join(", "),
      placeholder: "none",
    });
    return { play, price, element: h("label.labelled", h("span", words(play)), price) };
  });
  function read() {
    const given = plays
      .filter(({ price }) => price.value.trim())
      .map(({ play, price }) => {
        const each = price.value.split(",").map(parsed);
        return [play, each.length > 1 ? each : each[0]];
      });
    return unlessSame(given.length ? Object.fromEntries(given) : null, usual);
  }
  const help =
    "Give a price to each play that the table has: 0 is free, and 1, 2, 3 rises by round. " +
    "With none, it has the usual plays.";
  const group = h(
    "div.prices",
    { role: "group", ...label },
    plays.map(({ element }) => element),
    h("small", help),
  );
  return [group, read];
}

/**
 * Text that is no JSON is sent as it is, for the server to refuse.
 * @param {string} text
 */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text.trim() || undefined;
  }
}

/** @type {Field} */
function json({ default: usual }, main) {
  const text = usual === null ? "" : JSON.stringify(usual);
  const label = `${main["aria-label"]}, as JSON`;
  const input = h("textarea", { ...main, rows: 2, placeholder: text, "aria-label": label }, text);
  return [input, () => unlessSame(parsed(input.value), usual)];
}

/** @type {(value: any, usual: any) => unknown} */
function unlessSame(value, usual) {
  /** @param {any} one */
  const text = (one) => JSON.stringify(one && Object.entries(one).sort());
  return text(value) === text(usual) ? undefined : value;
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
 */
export function createFields(described, prefix = "") {
  const fields = Object.entries(described).map(([name, option]) => {
    const field = option.schema ? bySchema : BY_TYPE[option.type];
    const [controls, read] = field(option, { name: prefix + name, "aria-label": words(name) });
    const element = h(
      "div.labelled",
      { "data-field": prefix + name, "data-label": words(name) },
      h("span", { "aria-hidden": "true" }, words(name)),
      h("div.row", controls),
      option.description && h("small", withCode(option.description.replace(/; null for .*/, "."))),
    );
    return { name, element, read };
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
    read,
  };
}
