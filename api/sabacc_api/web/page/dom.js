// Building elements. A string always becomes text, never markup.

import { restoreDrafts } from "./drafts.js";

// h("p.quiet", { title: "…", onclick }, ...children). The attributes may be left out.
/** @type {(selector: string, ...contents: any[]) => any} */
export const h = builder("http://www.w3.org/1999/xhtml");
/** @type {typeof h} */
export const svg = builder("http://www.w3.org/2000/svg");

function builder(namespace) {
  return (selector, ...children) => {
    const [tag, ...classes] = selector.split(".");
    const element = document.createElementNS(namespace, tag);
    const attributes = children[0]?.constructor === Object ? children.shift() : {};
    for (const [name, value] of Object.entries(attributes)) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (isShown(value)) element.setAttribute(name, value === true ? "" : value);
    }
    if (classes.length) element.classList.add(...classes);
    element.append(...children.flat(Infinity).filter(isShown));
    return element;
  };
}

const isShown = (value) => value !== null && value !== undefined && value !== false;

// Replaces the children, but keeps what the visitor was doing: drafts, which keyed <details> are
// open, and the keyboard's place. That goes to the element with the same `data-key` or `name`,
// or else to the container.
export function redraw(container, ...children) {
  const focused = container.contains(document.activeElement) && document.activeElement;
  const unfolded = [...container.querySelectorAll("details[open]")].map(keyOf);
  container.replaceChildren(...children.flat(Infinity).filter(isShown));
  for (const details of container.querySelectorAll("details[data-key]")) {
    details.open ||= unfolded.includes(keyOf(details));
  }
  restoreDrafts(container);
  if (!focused || focused === document.activeElement) return;
  const heir = focused.isConnected ? focused : heirOf(focused, container);
  if (!heir) container.tabIndex = -1;
  (heir ?? container).focus({ preventScroll: true });
  if (heir && heir !== focused) moveCaret(focused, heir);
}

const keyOf = (element) => element.getAttribute("data-key") ?? element.getAttribute("name");

function heirOf(element, container) {
  const keyed = [...container.querySelectorAll("[data-key], [name]")];
  return keyed.find((other) => keyOf(other) === keyOf(element));
}

function moveCaret(from, to) {
  if (typeof from.selectionStart === "number") {
    to.setSelectionRange(from.selectionStart, from.selectionEnd);
  } else if (from.type === "number") {
    // A number field hides its caret from scripts, but a new value moves it to the end.
    const { value } = to;
    to.value = "";
    to.value = value;
  }
}

const drawnFrom = new WeakMap();

// Redraws only if the `facts` are new, so that an update closes no menu and ends no drag.
// What `draw` makes must depend on nothing else.
export function redrawOnChange(container, facts, draw) {
  const text = JSON.stringify(facts);
  if (drawnFrom.get(container) === text) return;
  drawnFrom.set(container, text);
  redraw(container, draw());
}
