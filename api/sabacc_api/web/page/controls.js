// Panels, buttons and forms, as every screen has them.

import { h } from "./dom.js";
import { notify } from "./notice.js";

export const panel = (title, ...children) =>
  h("section.panel", { "aria-label": title }, h("h2", title), children);

export const labelled = (label, control) => h("label.labelled", h("span", label), control);

// `choices` are [value, label] pairs.
export const select = (attributes, choices, chosen) =>
  h(
    "select",
    attributes,
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

export function button(label, act, attributes = {}) {
  const onclick = once(act);
  return h("button", { type: "button", "data-key": label, onclick, ...attributes }, label);
}

// `submit` gets the named fields as an object.
export function form(submit, ...children) {
  const send = once(() => submit(Object.fromEntries(new FormData(element))));
  const onsubmit = (event) => {
    event.preventDefault();
    return send();
  };
  const element = h("form", { onsubmit }, children);
  return element;
}

// A list of rows that the visitor can add to and take from.
export function rows(noun, makeRow, most) {
  const list = h("ul.rows");
  const add = button(`Add ${noun}`, () => grow().querySelector("select, input").focus());
  const limit = (newMost = most) => {
    most = newMost;
    while (list.children.length > most) list.lastChild.remove();
    add.hidden = list.children.length === most;
    for (const row of list.children) row.lastChild.hidden = list.children.length === 1;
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

// A second click does nothing while the first is under way.
function once(act) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    notify(null);
    try {
      await act();
    } finally {
      busy = false;
    }
  };
}
