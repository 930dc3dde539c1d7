// A game's hands: a chart of each player's stack, and a link to each hand.

import { form, labelled } from "../page/controls.js";
import { h, svg } from "../page/dom.js";
import { number, seatName, when } from "../page/words.js";
import { bringIntoView } from "./history.js";

const [WIDTH, HEIGHT, LEFT, EDGE, FOOT] = [520, 220, 56, 12, 28];
const STYLES = 8; // each has a colour and a dash pattern

export function drawHands(game, hands, disputes, current) {
  const mark = (hand) => {
    const own = disputes.filter((dispute) => dispute.hand === hand);
    const open = own.some(({ ruling }) => !ruling);
    const status = { "data-status": open && "open" };
    return own.length > 0 && h("span.tag", status, open ? "Disputed" : "Ruled on");
  };
  const link = ({ hand, result, started_at: started }) =>
    h(
      "a",
      { href: game.link({ hand }), "aria-current": hand === current && "page" },
      h("b", `Hand ${hand}`),
      " ",
      h("span", result?.explanation ?? "In play."),
      " ",
      h("small", when(started)),
      " ",
      mark(hand),
    );
  const list = h(
    "ol.hand-list",
    hands.toReversed().map((hand) => h("li", link(hand))),
  );
  requestAnimationFrame(() => bringIntoView(list, list.querySelector("li:has([aria-current])")));
  const finished = hands.filter((hand) => hand.result);
  return h(
    "div.hands",
    finished.length > 0 && chart(game, finished, current, hands[finished.length]),
    h("div.stack", hands.length > 1 && jumpForm(game, hands.length), list),
  );
}

function jumpForm(game, count) {
  const field = h("input", { name: "hand", type: "number", min: 1, max: count, required: true });
  return form(
    "jump",
    ({ hand }) => (location.hash = game.link({ hand: Number(hand) })),
    h("div.row", labelled(`Go to a hand, 1 to ${count}`, field), h("button", "Go")),
  );
}

// One line for each player, since a seat can change hands. A point is [hands played, stack].
function stacksOf(hands, view, live) {
  const players = new Map();
  for (const { hand, seats, result } of hands) {
    for (const seat of seats) {
      if (!players.has(seat.player)) players.set(seat.player, { name: seatName(seat), points: [] });
      players
        .get(seat.player)
        .points.push([hand - 1, seat.stack], [hand, result.stacks[seat.seat]]);
    }
  }
  // Rulings, added chips and the end of the game change a stack after its last hand.
  // While a hand is `live`, what counts is the stack that it began with.
  for (const [player, line] of players) {
    const seat = view.seats.find((one) => one.player === player);
    line.left = !seat;
    const stack = (live?.seats.find((one) => one.player === player) ?? seat)?.stack;
    if (seat) line.points.push([hands.at(-1).hand, stack]);
  }
  return [...players.values()];
}

function chart(game, hands, current, live) {
  const players = stacksOf(hands, game.view, live);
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
  const key = ({ name, points, left }, index) =>
    h(
      "li",
      svg("svg", { viewBox: "0 0 36 8", "aria-hidden": "true" }, line("M0 4h36", index)),
      h("bdi", name),
      " ",
      h("b", number(points.at(-1)[1])),
      left && h("small", " (left)"),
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
