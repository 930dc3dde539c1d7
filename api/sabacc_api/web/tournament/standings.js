// @ts-check
// A tournament's standings.

import { h } from "../page/dom.js";
import { drawFigures } from "../page/figures.js";
import { number } from "../page/words.js";

/** @import {Standing, Tournament} from "./client.js" */

const WAYS_OUT = { knocked_out: "out", cut: "cut", withdrew: "withdrew" };

/**
 * @param {Tournament} tournament
 * @param {Standing[]} rows Those of its standings to show.
 */
export function drawStandings({ standings, points, status, you }, rows) {
  if (rows.length === 0) return h("p.quiet", "Nobody has entered yet.");
  // Until places are settled, those still in are numbered by their stacks.
  /** @param {Standing} row */
  const rank = ({ place, out, stack }) =>
    place ??
    (out || status === "registering"
      ? null
      : 1 + standings.filter((other) => !other.out && other.stack > stack).length);
  const scored = points.length > 0 && status !== "registering";
  /** @param {Standing} row */
  const cells = (row) => [
    [
      rank(row) && h("span.quiet", `${rank(row)}. `),
      h("bdi", row.name),
      row.entrant === you?.entrant && [" ", h("span.tag", "You")],
    ],
    row.out_by ? h("span.quiet", WAYS_OUT[row.out_by]) : number(row.stack),
    ...(scored ? [row.points === null ? "" : number(row.points)] : []),
  ];
  const heads = ["Player", "Chips", ...(scored ? ["Points"] : [])];
  return drawFigures(heads, rows.map(cells), { "aria-label": "Standings" });
}
