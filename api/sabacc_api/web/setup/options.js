// Fields for a rule set's options, made from the API's description of each.

import { select } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { withCode, words } from "../page/words.js";

// By an option's `type`: its controls, and a function that reads them. Undefined is the default.
// `field` has the attributes of the main control: its `name` and its `aria-label`.
const FIELDS = {
  boolean: (option, field) => choice({ ...option, choices: [true, false] }, field),
  choice,
  integer(option, field) {
    const input = amount(option, field);
    const none =
      option.nullable &&
      option.default !== null &&
      h("input", { type: "checkbox", name: `${field.name}.none` });
    return [
      [input, none && h("label", none, " No limit")],
      () => (none?.checked ? null : numberIn(input)),
    ];
  },
  fine(option, field) {
    const input = amount({ ...option, default: option.default.percent ?? option.default }, field);
    const units = [
      ["", "chips"],
      ...option.choices.map((pot) => [pot, `% of the ${words(pot).toLowerCase()}`]),
    ];
    const unit = select(
      { name: `${field.name}.of`, "aria-label": `${field["aria-label"]}, in` },
      units,
      option.default.of ?? "",
    );
    const read = (value) =>
      value !== undefined && unit.value ? { percent: value, of: unit.value } : value;
    return [[input, unit], () => read(numberIn(input))];
  },
  list(option, { name, ...label }) {
    const boxes = option.choices.map((value) => h("input", { type: "checkbox", name, value }));
    const group = h(
      "span.row",
      { role: "group", ...label },
      boxes.map((box) => h("label", box, " ", words(box.value))),
    );
    return [group, () => boxes.filter((box) => box.checked).map((box) => box.value)];
  },
};

// A list or an object is typed as JSON. Other text is sent as it is, for the server to refuse.
function structured(option, field) {
  const placeholder = JSON.stringify(option.default);
  const label = `${field["aria-label"]}, as JSON`;
  const input = h("textarea", { ...field, rows: 2, placeholder, "aria-label": label });
  const read = () => {
    try {
      return JSON.parse(input.value);
    } catch {
      return input.value.trim() || undefined;
    }
  };
  return [input, read];
}

// A choice with no default starts empty, so that none is made for the visitor unseen.
function choice({ choices, default: usual }, field) {
  const say = (value) => (value === true ? "Yes" : value === false ? "No" : words(value));
  const required = usual === undefined;
  const offered = choices.map((value) => [value, say(value)]);
  const menu = select(
    { ...field, required },
    required ? [["", "Choose…"], ...offered] : offered,
    usual,
  );
  const read = () => choices.find((value) => String(value) === menu.value && value !== usual);
  return [menu, read];
}

const amount = ({ min, max, follows, default: usual }, field) =>
  h("input", { ...field, type: "number", min, max, placeholder: follows ?? usual ?? "no limit" });

const numberIn = (input) => (input.value === "" ? undefined : input.valueAsNumber);

// `described` maps names to descriptions, as a rule set's `options` and `terms` do.
// `prefix` starts each field's path in the request.
export function createFields(described, prefix = "") {
  const fields = Object.entries(described).map(([name, option]) => {
    const field = option.schema ? structured : FIELDS[option.type];
    const [controls, read] = field(option, { name: prefix + name, "aria-label": words(name) });
    const help = option.description && h("small", withCode(option.description));
    const element = h(
      "div.labelled",
      { "data-type": option.type, "data-field": prefix + name, "data-label": words(name) },
      h("span", { "aria-hidden": "true" }, words(name)),
      h("div.row", controls),
      help,
    );
    return { name, element, read };
  });
  const read = () => Object.fromEntries(fields.map((field) => [field.name, field.read()]));
  return {
    element: h(
      "div.grid",
      fields.map((field) => field.element),
    ),
    read,
  };
}

export function createOptions() {
  const body = h("div");
  let fields;
  const show = (rules) => {
    fields = createFields(rules.options, "options.");
    redraw(body, fields.element);
  };
  return {
    element: h("details", h("summary", "House rules"), body),
    show,
    read: () => fields.read(),
  };
}
