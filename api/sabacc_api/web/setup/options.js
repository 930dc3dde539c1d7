// Fields for a rule set's options, made from the API's description of each.

import { select } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { withCode, words } from "../page/words.js";

// By an option's `type`: its controls, and a function that reads them. Undefined is the default.
const FIELDS = {
  boolean: (option, label) => choice({ ...option, choices: [true, false] }, label),
  choice,
  integer(option, label) {
    const input = amount(option, label);
    const none = option.nullable && option.default !== null && h("input", { type: "checkbox" });
    return [
      [input, none && h("label", none, " No limit")],
      () => (none?.checked ? null : numberIn(input)),
    ];
  },
  fine(option, label) {
    const input = amount({ ...option, default: option.default.percent ?? option.default }, label);
    const units = [
      ["", "chips"],
      ...option.choices.map((pot) => [pot, `% of the ${words(pot).toLowerCase()}`]),
    ];
    const unit = select({ "aria-label": `${label}, in` }, units, option.default.of ?? "");
    const read = (value) =>
      value !== undefined && unit.value ? { percent: value, of: unit.value } : value;
    return [[input, unit], () => read(numberIn(input))];
  },
  list(option, label) {
    const boxes = option.choices.map((value) => h("input", { type: "checkbox", value }));
    const group = h(
      "span.row",
      { role: "group", "aria-label": label },
      boxes.map((box) => h("label", box, " ", words(box.value))),
    );
    return [group, () => boxes.filter((box) => box.checked).map((box) => box.value)];
  },
};

// A list or an object is typed as JSON. Other text is sent as it is, for the server to refuse.
function structured(option, label) {
  const placeholder = JSON.stringify(option.default);
  const input = h("textarea", { rows: 2, placeholder, "aria-label": `${label}, as JSON` });
  const read = () => {
    try {
      return JSON.parse(input.value);
    } catch {
      return input.value.trim() || undefined;
    }
  };
  return [input, read];
}

function choice(option, label) {
  const say = (value) => (value === true ? "Yes" : value === false ? "No" : words(value));
  const menu = select(
    { "aria-label": label },
    option.choices.map((value) => [value, say(value)]),
    option.default,
  );
  return [menu, () => option.choices[menu.selectedIndex]];
}

const amount = ({ min, max, follows, default: usual }, label) =>
  h("input", {
    type: "number",
    min,
    max,
    placeholder: follows ?? usual ?? "no limit",
    "aria-label": label,
  });

const numberIn = (input) => (input.value === "" ? undefined : input.valueAsNumber);

// `described` maps names to descriptions, as a rule set's `options` and `terms` do.
export function createFields(described) {
  const fields = Object.entries(described).map(([name, option]) => {
    const field = option.schema ? structured : FIELDS[option.type];
    const [controls, read] = field(option, words(name));
    const help = option.description && h("small", withCode(option.description));
    const element = h(
      "div.labelled",
      { "data-type": option.type },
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
  const show = (rules) => redraw(body, (fields = createFields(rules.options)).element);
  return {
    element: h("details", h("summary", "House rules"), body),
    show,
    read: () => fields.read(),
  };
}
