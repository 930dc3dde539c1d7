// The time left for the turn.

import { serverNow } from "../client/api.js";
import { h } from "../page/dom.js";

// `deadline()` gives an instant, or the milliseconds left on a clock that stands, or null.
export function createClock(deadline, signal) {
  const element = h("span.clock", { role: "timer", "aria-label": "Time left" });
  const tick = () => {
    const due = deadline();
    element.hidden = !due;
    if (element.hidden) return;
    const ms = typeof due === "number" ? due : Date.parse(due) - serverNow();
    const left = Math.max(0, Math.ceil(ms / 1000));
    const minutes = Math.floor(left / 60);
    const text =
      minutes < 100
        ? `${minutes}:${String(left % 60).padStart(2, "0")}`
        : `${Math.round(minutes / 60)} hours`;
    if (element.textContent !== text) element.textContent = text;
    element.toggleAttribute("data-short", left <= 10);
  };
  const ticking = setInterval(() => (signal.aborted ? clearInterval(ticking) : tick()), 250);
  return { element, tick };
}
