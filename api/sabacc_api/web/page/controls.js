// Panels, buttons and forms, as every screen has them.

import { h } from "./dom.js";
import { forgetDrafts } from "./drafts.js";
import { press } from "./press.js";
import { fieldsAreValid } from "./problems.js";

export const panel = (title, ...children) =>
  h("section.panel", { "aria-label": title }, h("h2", title), children);

export const labelled = (label, control) =>
  h("label.labelled", { "data-label": label }, h("span", label), control);

// `choices` are [value, label] pairs. A value becomes text first, since `h` takes true and false
// to mean that an attribute is there or not.
export const select = (attributes, choices, chosen) =>
  h(
    "select",
    attributes,
    choices.map(([value, label]) =>
      h("option", { value: String(value), selected: value === chosen }, label),
    ),
  );

export function button(label, act, attributes = {}) {
  const onclick = (event) => press(event.currentTarget, act);
  return h("button", { type: "button", "data-key": label, onclick, ...attributes }, label);
}

// `submit` gets the named fields as an object. What is typed is kept as the set of `drafts` until
// it succeeds, which it denies by throwing or by giving false.
export function form(drafts, submit, ...children) {
  const send = async () => {
    if (!fieldsAreValid(element)) return;
    if ((await submit(Object.fromEntries(new FormData(element)))) !== false) forgetDrafts(drafts);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    return press(event.submitter ?? element, send);
  };
  const element = h("form", { onsubmit, novalidate: true, "data-drafts": drafts }, children);
  return element;
}

// A list of rows that the visitor can add to and take from. `describe(index)` gives a row's path
// in the API, and its name in a refusal.
export function rows(noun, makeRow, most, describe) {
  const list = h("ul.rows");
  const add = button(`Add ${noun}`, () => grow().querySelector("select, input").focus(), {
    "data-repeats": true,
  });
  const limit = (newMost = most) => {
    most = newMost;
    while (list.children.length > most) list.lastChild.remove();
    add.hidden = list.children.length === most;
    for (const [index, row] of [...list.children].entries()) {
      row.querySelector("button").hidden = list.children.length === 1;
      [row.dataset.field, row.dataset.label] = describe(index);
    }
  };
  const grow = () => {
    const remove = () => {
      row.remove();
      limit();
      add.focus();
    };
    const row = h("li.row", makeRow(), button("Remove", remove));
    list.append(row);
    limit();
    return row;
  };
  grow();
  const read = () =>
    [...list.children].map((row) => [...row.querySelectorAll("select, input")].map((f) => f.value));
  return { element: h("div", list, add), read, limit };
}
