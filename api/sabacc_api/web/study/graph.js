// @ts-check
// A seat's chance of winning at each of its decisions, as a line over the hand.

import { h, svg } from "../page/dom.js";
import { wholePercent } from "./review.js";

/** @typedef {import("./review.js").Decision & {win_chance: number}} Weighed */

const [WIDTH, HEIGHT, LEFT, EDGE, FOOT] = [320, 140, 38, 10, 22];
const MOST_TICKS = 10;

/**
 * Gives the figure, and a function that marks the decision whose first event is `seq`.
 * @param {import("./review.js").Decision[]} decisions
 * @param {(seq: number) => unknown} goTo
 */
export function createGraph(decisions, goTo) {
  const points = /** @type {Weighed[]} */ (decisions.filter((one) => one.win_chance !== null));
  const width = (WIDTH - LEFT) / points.length;
  const x = (/** @type {number} */ index) => LEFT + width * (index + 0.5);
  const y = (/** @type {number} */ chance) => EDGE + (HEIGHT - FOOT - EDGE) * (1 - chance);
  const place = (/** @type {Weighed} */ point) => decisions.indexOf(point) + 1;

  /** @param {Weighed} point */
  const told = (point) =>
    `Decision ${place(point)}: ${wholePercent(point.win_chance)}${point.mistake ? ", a mistake" : ""}.`;

  /** @param {number} chance */
  const level = (chance) => [
    svg("path.gridline", { d: `M${LEFT} ${y(chance)}H${WIDTH}` }),
    svg("text.level", { x: LEFT - 5, y: y(chance) + 4 }, wholePercent(chance)),
  ];

  /** @type {(point: Weighed, index: number) => unknown[]} */
  const mark = (point, index) => [
    point.mistake
      ? svg("path.mistake", { d: `M${x(index)} ${y(point.win_chance) - 7}l7 7-7 7-7-7z` })
      : svg("circle", { cx: x(index), cy: y(point.win_chance), r: 3.5 }),
    index % Math.ceil(points.length / MOST_TICKS) === 0 &&
      svg("text.tick", { x: x(index), y: HEIGHT - 3 }, place(point)),
  ];

  const bands = points.map((point, index) =>
    svg(
      "rect.band",
      { x: x(index - 0.5), y: 0, width, height: HEIGHT, onclick: () => goTo(point.seq) },
      svg("title", `${told(point)} ${point.text}`),
    ),
  );
  const corners = points.map((point, index) => `${x(index)} ${y(point.win_chance)}`);
  const element = h(
    "figure.chart.chances",
    svg(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": `The chance of winning. ${points.map(told).join(" ")}`,
      },
      [0, 0.5, 1].map(level),
      bands,
      svg("path.line", { d: `M${corners.join("L")}` }),
      points.map(mark),
    ),
    h(
      "figcaption.quiet",
      "The chance of winning at each decision.",
      points.some(({ mistake }) => mistake) && " A diamond is a mistake.",
    ),
  );

  /** @param {number | undefined} seq */
  function show(seq) {
    for (const [index, band] of bands.entries()) {
      band.toggleAttribute("data-current", points[index].seq === seq);
    }
  }

  return { element, show };
}
