// @ts-check
// What is being typed outlives any redraw, and a reload. This covers every field that has a
// `name` and lies in an element with `data-drafts`, whose value names that set of drafts.
// An empty one keeps none. Fields whose starting values can change lie in an element with
// `data-starts-from`, and have separate drafts for each of its values.

import { thisTab } from "./memory.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

const FIELDS = ":is(input, select, textarea)[name]:not([type=password], [type=file])";

/** @param {Element} field */
function placeOf(field) {
  const set = field.closest("[data-drafts]")?.getAttribute("data-drafts");
  return set ? `drafts:${set}` : null;
}

/** @param {Element} element */
const startOf = (element) =>
  element.closest("[data-starts-from]")?.getAttribute("data-starts-from") ?? "";

/** @param {Field} field */
const keyOf = (field) =>
  startOf(field) + (field.type === "checkbox" ? `${field.name}=${field.value}` : field.name);

/** @param {Field} field */
export function saveDraft(field) {
  const place = placeOf(field);
  if (!place) return;
  const draft = "checked" in field && field.type === "checkbox" ? field.checked : field.value;
  thisTab.remember(place, { ...thisTab.recall(place), [keyOf(field)]: draft });
}

/** @param {string} set */
export const forgetDrafts = (set) => thisTab.forget(`drafts:${set}`);

/** @param {Element} group One with `data-starts-from`. */
export function forgetDraftsIn(group) {
  const place = placeOf(group);
  if (!place) return;
  const drafts = Object.entries(thisTab.recall(place) ?? {});
  const others = drafts.filter(([key]) => !key.startsWith(startOf(group)));
  thisTab.remember(place, Object.fromEntries(others));
}

/**
 * Fills in the fields under `root`. Each that changes gets a `change` event, as if by hand.
 * @param {Element} root
 */
export function restoreDrafts(root) {
  for (const field of /** @type {NodeListOf<Field>} */ (root.querySelectorAll(FIELDS))) {
    const place = placeOf(field);
    const draft = place ? thisTab.recall(place)?.[keyOf(field)] : undefined;
    if (draft !== undefined && fill(field, draft)) {
      field.dispatchEvent(new Event("change", { bubbles: true }));
    }
  }
}

/**
 * Gives whether the field changed.
 * @param {Field} field
 * @param {string | boolean} draft
 */
function fill(field, draft) {
  if ("checked" in field && ["checkbox", "radio"].includes(field.type)) {
    const checked = field.type === "radio" ? field.checked || field.value === draft : draft;
    if (field.checked === checked) return false;
    field.checked = Boolean(checked);
    return true;
  }
  const offered = !("options" in field) || [...field.options].some(({ value }) => value === draft);
  if (!offered || field.value === draft) return false;
  field.value = String(draft);
  return true;
}

addEventListener(
  "input",
  (event) => {
    const field = /** @type {Field} */ (event.target);
    if (field.matches(FIELDS)) saveDraft(field);
  },
  { capture: true },
);
