// @ts-check
// How this browser's player likes the table. Each is on until it is turned off.

import { h } from "../page/dom.js";
import { recall, remember } from "../page/memory.js";

const LABELS = {
  sound: "Sound on your turn",
  vibration: "Vibrate on your turn",
  shortcuts: "Keys for the plays",
};

/** @typedef {keyof typeof LABELS} Preference */

/** @param {Preference} name */
export const prefers = (name) => recall(`prefers:${name}`) !== false;

/** @param {() => void} onChange */
export function drawPreferences(onChange) {
  const names = /** @type {Preference[]} */ (Object.keys(LABELS));
  const boxes = names.map((name) => {
    const box = h("input", { type: "checkbox", checked: prefers(name) });
    box.onchange = () => {
      remember(`prefers:${name}`, box.checked);
      onChange();
    };
    return h(
      "label",
      { hidden: name === "vibration" && !navigator.vibrate },
      box,
      " ",
      LABELS[name],
    );
  });
  return h("div.preferences", boxes);
}
