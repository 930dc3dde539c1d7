// A game's hands: a chart of each player's stack, and a link to each hand.

import { h, svg } from "../page/dom.js";
import { number, seatName } from "../page/words.js";

const [WIDTH, HEIGHT, LEFT, EDGE, FOOT] = [520, 220, 56, 12, 28];
const STYLES = 8; // each has a colour and a dash pattern

export function drawHands(game, hands, current) {
  const link = ({ hand, result }) =>
    h(
      "a",
      { href: game.link({ hand }), "aria-current": hand === current && "page" },
      h("b", `Hand ${hand}`),
      " ",
      h("span", result?.explanation ?? "In play."),
    );
  const finished = hands.filter((hand) => hand.result);
  return h(
    "div.hands",
    finished.length > 0 && chart(game, finished, current),
    h(
      "ol.hand-list",
      hands.toReversed().map((hand) => h("li", link(hand))),
    ),
  );
}

// One line for each player, since a seat can change hands. A point is [hands played, stack].
function stacksOf(hands) {
  const players = new Map();
  for (const { hand, seats, result } of hands) {
    for (const seat of seats) {
      if (!players.has(seat.player)) players.set(seat.player, { name: seatName(seat), points: [] });
      players
        .get(seat.player)
        .points.push([hand - 1, seat.stack], [hand, result.stacks[seat.seat]]);
    }
  }
  return [...players.values()];
}

function chart(game, hands, current) {
  const players = stacksOf(hands);
  const stacks = players
    .flatMap(({ points }) => points.map(([, stack]) => stack))
    .sort((a, b) => a - b);
  const margin = stacks[0] === stacks.at(-1) ? 1 : 0; // for a game in which no chip has moved
  const [low, high, last] = [stacks[0] - margin, stacks.at(-1) + margin, hands.at(-1).hand];
  const x = (hand) => LEFT + ((WIDTH - LEFT - EDGE) * hand) / last;
  const y = (stack) => EDGE + ((HEIGHT - FOOT - EDGE) * (high - stack)) / (high - low);
  const level = (stack) => [
    svg("path.gridline", { d: `M${LEFT} ${y(stack)}H${WIDTH - EDGE}` }),
    svg("text.level", { x: LEFT - 8, y: y(stack) + 4 }, number(stack)),
  ];
  const band = ({ hand }) =>
    svg(
      "rect.band",
      {
        x: x(hand - 1),
        y: EDGE,
        width: x(1) - x(0),
        height: HEIGHT - FOOT - EDGE,
        "data-current": hand === current,
        onclick: () => (location.hash = game.link({ hand })),
      },
      svg("title", `Hand ${hand}`),
    );
  const tick = ({ hand }) =>
    hand % Math.ceil(last / 10) === 0 &&
    svg("text.tick", { x: x(hand - 0.5), y: HEIGHT - 8 }, hand);
  const line = (d, index) => svg("path.line", { d, "data-style": index % STYLES });
  const key = ({ name, points }, index) =>
    h(
      "li",
      svg("svg", { viewBox: "0 0 36 8", "aria-hidden": "true" }, line("M0 4h36", index)),
      h("bdi", name),
      " ",
      h("b", number(points.at(-1)[1])),
    );
  return h(
    "figure.chart",
    svg(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
        role: "img",
        "aria-label": `Each player's stack, from hand 1 to hand ${last}`,
      },
      [...new Set([low, Math.round((low + high) / 2), high])].map(level),
      hands.map(band),
      hands.map(tick),
      players.map(({ points }, index) =>
        line(`M${points.map(([hand, stack]) => `${x(hand)} ${y(stack)}`).join("L")}`, index),
      ),
    ),
    h("figcaption", h("ul.legend", players.map(key))),
  );
}
