// Dice as SVG.

import { svg } from "../page/dom.js";
import { signed } from "../page/words.js";
import { PIPS, ring } from "./emblems.js";

// Where each face has its spots, on a grid of three by three that is numbered from 0.
const SPOTS = ["4", "26", "246", "0268", "02468", "023568"];

const blank = (label, metal, mark) =>
  svg(
    "svg.die",
    { viewBox: "-20 -20 40 40", role: "img", "aria-label": label, "data-metal": metal },
    svg("rect", { x: -19, y: -19, width: 38, height: 38, rx: 8 }),
    mark,
  );

export function die(face) {
  const spot = (place) => ring(3.4, ((place % 3) - 1) * 9.5, (Math.floor(place / 3) - 1) * 9.5);
  return blank(
    `A die showing ${face}`,
    null,
    svg("path", { d: [...SPOTS[face - 1]].map(spot).join("") }),
  );
}

export const targetDice = ({ target, suit }) => [
  blank(`Target ${target}`, "gold", svg("text", { y: 6, "aria-hidden": "true" }, signed(target))),
  blank(`Target suit ${suit}`, "silver", svg("path", { d: PIPS[suit], transform: "scale(.6)" })),
];
