// @ts-check
// How a game went, once it has ended.

import { button } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { drawFigures, drawNet } from "../page/figures.js";
import { counted, number, ordinal } from "../page/words.js";
import { playAgain } from "../setup/play-again.js";

/** @import {Hand, View} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */
/**
 * @typedef {{player: string, name: string, place: number, hands: number, hands_won: number,
 *   net: number}} Player
 */

/** @param {Game} game */
export function createSummary(game) {
  const figures = h("div.stack");
  const element = h(
    "section.panel.summary",
    { "aria-label": "How the game went", hidden: true },
    h("h2", "How the game went"),
    figures,
    game.hosting &&
      h(
        "div.row",
        button("Play again", () => playAgain(game.id), { class: "primary" }),
      ),
  );
  let drawnAt = 0;

  /** @param {View} view The one on the table, so that the end is not given away early. */
  async function show({ status, seq, seats, you, tournament }) {
    // A place at one table would be taken for a place in its tournament.
    if (status !== "ended" || tournament || seq === drawnAt) return;
    /** @type {[{players: Player[]}, ...unknown[]]} */
    const [{ players }, ...links] = await Promise.all([
      game.get("/results"),
      ...(you === null ? [] : [biggest("win", you), biggest("loss", you)]),
    ]);
    if (seq < drawnAt) return;
    const own = players.find(({ player }) => player === seats[you ?? -1]?.player);
    redraw(
      figures,
      own && ownLine(own, players),
      drawFigures(["Player", "Hands", "Won", "Net"], players.toSorted(byPlace).map(row)),
      h("div.row", links),
    );
    element.hidden = false;
    if (drawnAt === 0) element.scrollIntoView({ block: "nearest" });
    drawnAt = seq;
  }

  /** @type {(kind: "win" | "loss", seat: number) => Promise<unknown>} */
  async function biggest(kind, seat) {
    /** @type {{hands: Hand[]}} */
    const { hands } = await game.get(`/hands?sort=${kind === "win" ? "net" : "-net"}&limit=1`);
    const net = hands[0]?.result?.net[seat] ?? 0;
    if (kind === "win" ? net <= 0 : net >= 0) return null;
    const { hand } = hands[0];
    return h(
      "a.button",
      { href: game.link({ hand }) },
      `Biggest ${kind}: hand ${hand}, `,
      drawNet(net),
    );
  }

  return { element, show };
}

/** @type {(one: Player, other: Player) => number} */
const byPlace = (one, other) => one.place - other.place;

/** @param {Player} player */
const row = ({ place, name, hands, hands_won: won, net }) => [
  [h("span.quiet", `${place}. `), h("bdi", name)],
  number(hands),
  number(won),
  drawNet(net),
];

/** @type {(own: Player, players: Player[]) => HTMLElement} */
function ownLine({ place, hands, hands_won: won }, players) {
  const shared = players.filter((one) => one.place === place).length > 1;
  return h(
    "h3",
    `You came ${shared ? "joint " : ""}${ordinal(place)} of ${players.length}, `,
    `and won ${number(won)} of ${counted(hands, "hand")}.`,
  );
}
