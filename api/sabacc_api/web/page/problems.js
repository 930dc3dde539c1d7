// @ts-check
// Refusals in players' words, at the field that they are about. A field is found by the API's
// path for it, such as "options.bomb_fine", in its `name` or in the `data-field` of its group.

import { Problem } from "../client/api.js";
import { h } from "./dom.js";
import { notify } from "./notice.js";
import { words } from "./words.js";

/** @type {Record<string, string>} The API says these to programmers. */
const REWORDED = {
  stale: "The table has moved on. Look again.",
  unavailable: "The server is busy. Try again in a moment.",
};

/**
 * What a problem says, without the API's path and names.
 * @param {Problem} problem
 */
export function reasonOf({ code, field, message }) {
  const reason = field && message.startsWith(field) ? message.slice(field.length + 2) : message;
  return (
    REWORDED[code] ??
    reason
      .replaceAll("`", "")
      .replace(/\b[a-z]+(?:[_:][a-z0-9]+)+\b/g, (name) => name.replace(/[_:]/g, " "))
  );
}

/**
 * "options.bomb_fine" is "Bomb fine", and "transfers.0.chips" is "Transfer 1, chips".
 * @param {string} path
 */
function pathWords(path) {
  const counted = path
    .replace(/^options\./, "")
    .replace(/s?\.(\d+)/g, (_, index) => ` ${Number(index) + 1}`);
  return words(counted.replaceAll(".", ", "));
}

/** @param {Problem} problem */
export function problemWords(problem) {
  const named = problem.field && problem.field !== "body";
  return (named ? `${pathWords(problem.field)}: ` : "") + reasonOf(problem);
}

/**
 * The element for the longest start of the path that has one.
 * @param {Element} scope
 * @param {string} path
 * @returns {Element | null}
 */
function fieldAt(scope, path) {
  if (!path) return null;
  const quoted = CSS.escape(path);
  const found = scope.querySelector(`[data-field="${quoted}"], [name="${quoted}"]`);
  return found ?? fieldAt(scope, path.split(".").slice(0, -1).join("."));
}

/**
 * Unfolds the field, moves to it, and says what is wrong until it is changed.
 * @param {Element} field
 * @param {string} reason
 */
function complain(field, reason) {
  const group = field.closest("[data-field], .labelled") ?? field;
  const control = /** @type {HTMLElement} */ (
    field.querySelector("input, select, textarea") ?? field
  );
  const label = group.getAttribute("data-label") ?? control.ariaLabel;
  const note = h("p.warning.field-error", { role: "alert" }, label && `${label}: `, reason);
  for (let outer = field.parentElement; outer; outer = outer.parentElement) {
    if (outer instanceof HTMLDetailsElement) outer.open = true;
  }
  if (group.matches("input, select, textarea, label")) group.parentElement?.append(note);
  else group.append(note);
  control.ariaInvalid = "true";
  control.focus({ preventScroll: true });
  note.scrollIntoView({ block: "center" });
  group.addEventListener("input", () => clearProblems(note.parentElement), { once: true });
}

/** @param {Element | null} scope */
export function clearProblems(scope) {
  for (const note of scope?.querySelectorAll(".field-error") ?? []) note.remove();
  for (const control of scope?.querySelectorAll("[aria-invalid]") ?? []) control.ariaInvalid = null;
}

/**
 * Shows a refusal at its field in `scope`, or else as a notice. Any other error is thrown again.
 * @param {unknown} problem
 * @param {Element | null} [scope]
 */
export function showProblem(problem, scope) {
  if (!(problem instanceof Problem)) throw problem;
  const field = scope && problem.field && fieldAt(scope, problem.field);
  if (field) complain(field, reasonOf(problem));
  else notify(problemWords(problem), { untilAnswered: problem.code === "unreachable" });
}

/**
 * Gives whether the fields pass the browser's own checks, and shows the first that does not.
 * The browser's own message cannot appear on a field that is folded away.
 * @param {Element} scope
 */
export function fieldsAreValid(scope) {
  /** @type {HTMLInputElement | null} */
  const field = scope.querySelector(":is(input, select, textarea):invalid");
  if (field) complain(field, field.validationMessage);
  return !field;
}
