// @ts-check
// The hands of this game in which one player lost most.

import { panel } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { drawNet } from "../page/figures.js";

/** @import {Hand} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */

const MOST_SHOWN = 5;

/**
 * @param {Game} game
 * @param {Hand} current
 * @param {object} replay
 * @param {number | null} replay.ownSeat
 * @param {(path: string) => Promise<any>} replay.get Asks the server once for each path.
 */
export function createLosses(game, current, { ownSeat, get }) {
  const element = h("div.stack.losses");
  /** @type {number | null} */
  let shownSeat = null;

  /** @param {number | null} seat */
  async function show(seat) {
    if (seat === shownSeat) return;
    shownSeat = seat;
    redraw(element);
    const { player, display_name: name } = current.seats.find((one) => one.seat === seat) ?? {};
    if (!player) return;
    /** @type {{hands: Hand[]}} */
    const { hands } = await get(`/hands?sort=-net&player=${player}&limit=${MOST_SHOWN}`);
    if (seat !== shownSeat) return;

    /** @param {Hand} hand */
    function item({ hand, seats, result }) {
      const net = result?.net[seats.find((one) => one.player === player)?.seat ?? -1] ?? 0;
      const href = game.link({ hand, player: seat === ownSeat ? null : player });
      const link = h(
        "a",
        { href, "aria-current": hand === current.hand && "page" },
        h("b", `Hand ${hand} `, drawNet(net)),
        " ",
        h("span", result?.explanation),
      );
      return net < 0 ? [h("li", link)] : [];
    }
    const items = hands.flatMap(item);
    const title = `${seat === ownSeat ? "Your" : `${name}'s`} biggest losses`;
    redraw(element, items.length > 0 && panel(title, h("ol.hand-list", items)));
  }

  return { element, show };
}
