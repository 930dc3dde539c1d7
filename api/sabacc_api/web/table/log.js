// The live hand's history, which is also what a screen reader hears of the game.

import { panel } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { bringIntoView, drawLine, linesOf } from "./history.js";
import { lastPlays } from "./last-plays.js";

// It also gives the table its caption, and its seats their last plays.
export function createLog(game, { tell, showPlays }) {
  const list = h("ol.history", { tabindex: 0, "aria-label": "Lines of the history" });
  const spoken = h("div.unseen", { "aria-live": "polite" });
  let heard = game.view.seq;
  let hand = null; // as last fetched, which may be ahead of the table
  let wanted = null; // the newest view, while an older one's history is on its way

  async function show(view) {
    if (view.hand === 0) return redraw(list, h("li.quiet", "No hand has been dealt yet."));
    const busy = wanted !== null;
    wanted = view;
    for (let shown; !busy && shown !== wanted;) {
      shown = wanted;
      // A lost connection is told by the stream, which asks for this again when it is back.
      if (hand?.hand !== shown.hand || hand.last_seq < shown.seq) {
        hand = await game.get(`/hands/${shown.hand}`).catch(() => null);
      }
      const lines = hand ? linesOf(hand).filter(({ seq }) => seq <= shown.seq) : [];
      if (lines.length === 0) continue;
      draw(lines, shown.you);
      showPlays(hand.hand, lastPlays(hand.events.filter(({ seq }) => seq <= shown.seq)));
    }
    if (!busy) wanted = null;
  }

  function draw(lines, you) {
    redraw(
      list,
      lines.map((line) => drawLine(line, line.text)),
    );
    bringIntoView(list, list.lastChild);
    spoken.append(...lines.filter((line) => line.seq > heard).map((line) => h("p", line.text)));
    while (spoken.children.length > 50) spoken.firstChild.remove();
    heard = Math.max(heard, lines.at(-1).seq);
    tell(...caption(lines, you));
  }

  return { element: panel("History", list, spoken), show };
}

// What a shift or a shift token did stays on the table until the viewer plays. Otherwise, the
// last line.
function caption(lines, you) {
  const told = lines.filter(({ event }) => event.type !== "phase_started");
  const mine = ({ event }) => you === null || event.data.seat === you;
  const recent = told.slice(
    told.findLastIndex((line) => !line.shift && (mine(line) || line.event.type === "hand_ended")) +
      1,
  );
  const shifted = recent.filter((line) => line.shift);
  if (shifted.length === 0) {
    const last = new Set([...tokenLines(told, you), told.at(-1)]);
    return [[...last].map((line) => line.text).join(" "), false];
  }
  const own = shifted.filter(mine);
  return [
    (own.length ? own.slice(-2) : shifted.slice(0, 1)).map((line) => line.text).join(" "),
    true,
  ];
}

// The latest token and what it did, unless the viewer has played since. A spectator, who never
// plays, sees it until the next command.
function tokenLines(lines, you) {
  const start = lines.findLastIndex(({ event }) => event.type === "shift_token_played");
  if (start < 0) return [];
  const [played, ...later] = lines.slice(start);
  if (later.some(({ event }) => event.command && (you === null || event.by === you))) return [];
  const end = later.findIndex(({ event }) => event.command);
  return [played, ...(end < 0 ? later : later.slice(0, end))];
}
