// @ts-check
// Keys for the plays. Each presses the control that shows it.

import { prefers } from "./preferences.js";

/**
 * By a control's `data-kind`. Check and Call differ, so that a key never costs more than was meant.
 * @type {Record<string, string>}
 */
const KEYS = {
  bet: "B",
  call: "C",
  call_hand: "H",
  check: "K",
  deal: "N",
  discard: "X",
  draw: "D",
  fold: "F",
  improve: "I",
  junk: "J",
  next: "N",
  pass: "S",
  protect: "P",
  raise: "R",
  select: "E",
  stand: "S",
  swap: "W",
  trade: "T",
};
const TYPED_IN = "input:not([type=checkbox], [type=range]), select, textarea";

/**
 * Gives a function to call whenever the plays or the cards have been drawn.
 * @param {HTMLElement} area It holds the table and the plays.
 * @param {AbortSignal} signal
 */
export function createShortcuts(area, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
    if (document.activeElement?.matches(TYPED_IN) || document.querySelector("dialog[open]")) return;
    const key = CSS.escape(event.key.toUpperCase());
    /** @type {HTMLButtonElement | null} */
    const control = area.querySelector(`[aria-keyshortcuts="${key}"]`);
    if (!control) return;
    event.preventDefault();
    // A bet's key goes to its amount, and Enter makes it.
    const amount = control.form?.querySelector("input");
    if (!amount) return control.click();
    amount.focus();
    amount.select();
  }
  addEventListener("keydown", onKey, { signal });

  return () => {
    const plays = [...area.querySelectorAll("[data-kind]")];
    const kinds = plays.map((control) => control.getAttribute("data-kind") ?? "");
    const letters = kinds.map(
      (kind) => kinds.indexOf(kind) === kinds.lastIndexOf(kind) && KEYS[kind],
    );
    // Digits pick cards, and then tell apart the plays that have no letter, such as Kessel's piles.
    let digit = 0;
    const nextDigit = () => ++digit < 10 && String(digit);
    /** @type {(control: Element, key: string | false) => void} */
    const assign = (control, key) => {
      if (key && prefers("shortcuts")) control.setAttribute("aria-keyshortcuts", key);
      else control.removeAttribute("aria-keyshortcuts");
    };
    for (const card of area.querySelectorAll(".pick")) assign(card, nextDigit());
    for (const [index, control] of plays.entries()) assign(control, letters[index] || nextDigit());
  };
}
