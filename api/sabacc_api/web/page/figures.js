// @ts-check
// Tables of chips and counts.

import { h } from "./dom.js";
import { signed } from "./words.js";

/**
 * @param {unknown[]} heads
 * @param {unknown[][]} rows The first cell of each is its heading.
 * @param {{caption?: string, "aria-label"?: string, class?: string}} [more]
 */
export function drawFigures(heads, rows, { caption, ...attributes } = {}) {
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  const body = rows.map(([first, ...cells]) =>
    h(
      "tr",
      h("th", { scope: "row" }, first),
      cells.map((cell) => h("td", cell)),
    ),
  );
  return h(
    "table.account",
    attributes,
    caption && h("caption", caption),
    h("thead", h("tr", head)),
    h("tbody", body),
  );
}

/** @param {number} net Chips won, or if negative lost. */
export const drawNet = (net) => h("span.net", { "data-gain": net >= 0 }, signed(net));
