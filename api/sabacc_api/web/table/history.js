// A hand's history: its lines, each with the event that it tells.

import { h } from "../page/dom.js";

const AFTER_A_SHIFT = ["phase_started", "turn_started", "dice_rolled", "cards_shown", "hand_ended"];

// The lines of GET …/hands/{n}, each with its `event` and whether it is part of a `shift`.
export function linesOf(hand) {
  const texts = new Map(hand.history.map(({ seq, text }) => [seq, text]));
  let shift = false;
  const lines = hand.events.map((event) => {
    const begins = event.data.shift === true || event.data.cause === "shift";
    shift = begins || (shift && !AFTER_A_SHIFT.includes(event.type));
    return { seq: event.seq, text: texts.get(event.seq), event, shift };
  });
  return lines.filter((line) => line.text);
}

// The index of the line that tells an event, or of the last one before it.
export function stepAt(lines, seq) {
  return Math.max(
    0,
    lines.findLastIndex((line) => line.seq <= seq),
  );
}

export function drawLine({ event, shift }, content) {
  return h("li", { "data-type": event.type, "data-shift": shift }, content);
}

// Scrolls the list alone: scrollIntoView would move the page too.
export function bringIntoView(list, item) {
  if (item) list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}
