// @ts-check
// An option whose value is a list or an object, which many controls edit together.

import { h, redraw } from "../page/dom.js";

/** @import {Field, Main, Option} from "./fields.js" */

/** @type {(value: any, usual: any) => unknown} */
export function unlessSame(value, usual) {
  /** @param {any} one */
  const text = (one) => JSON.stringify(one && Object.entries(one).sort());
  return text(value) === text(usual) ? undefined : value;
}

/**
 * The controls start from the value in force, so that an edit keeps the rest of it. The edited
 * value lies in one hidden field, which is kept with the form's other drafts.
 * @template T
 * @param {Option} option
 * @param {Main} main
 * @param {(value: T, change: (value: T) => void, keep: (value: T) => void) => unknown} drawControls
 *   `change` draws them again, and `keep` leaves them as they are, for someone who is typing.
 * @returns {ReturnType<Field>}
 */
export function structure(option, { name, ...label }, drawControls) {
  const start = () => option.default ?? option.usual;
  const edited = h("input", { type: "hidden", name });
  const controls = h("div.stack.structure", { role: "group", ...label });
  const read = () => (edited.value ? JSON.parse(edited.value) : undefined);
  let shown = "";

  function draw() {
    shown = edited.value;
    redraw(controls, drawControls(read() ?? start(), change, keep));
  }

  /** @param {T} value */
  function keep(value) {
    shown = edited.value = JSON.stringify(unlessSame(value, start())) ?? "";
    for (const type of ["input", "change"])
      edited.dispatchEvent(new Event(type, { bubbles: true }));
  }

  /** @param {T} value */
  function change(value) {
    keep(value);
    draw();
  }

  edited.addEventListener("change", () => edited.value !== shown && draw());
  draw();
  return [[controls, edited], read, draw];
}

/**
 * "1, 2, 3" as numbers. Whatever is not a number stays text, for the server to refuse.
 * @param {string} text
 */
export const numbersIn = (text) =>
  (text.replaceAll("−", "-").match(/[^\s,]+/g) ?? []).map((word) =>
    /^[+-]?\d+$/.test(word) ? Number(word) : word,
  );
