// A hand's history: its lines, each with the event that it tells.

import { h } from "../page/dom.js";

const AFTER_A_SHIFT = ["phase_started", "turn_started", "dice_rolled", "cards_shown", "hand_ended"];
// The page does these by itself, so they are no news.
const UNTOLD = ["entropy_added", "action_signed"];

// The lines of GET …/hands/{n}, each with its `event`, whether it is part of a `shift`, and whether
// it tells a play that was `signed`.
export function linesOf(hand) {
  const texts = new Map(hand.history.map(({ seq, text }) => [seq, text]));
  let shift = false;
  const lines = hand.events.map((event) => {
    const begins = event.data.shift === true || event.data.cause === "shift";
    shift = begins || (shift && !AFTER_A_SHIFT.includes(event.type));
    const text = UNTOLD.includes(event.type) ? undefined : texts.get(event.seq);
    return { seq: event.seq, text, event, shift, signed: false };
  });
  // A proof is the last event of its command, whose first line tells the play.
  let play;
  for (const line of lines) {
    if (line.event.command) play = undefined;
    if (line.text) play ??= line;
    if (line.event.type === "action_signed" && play) play.signed = true;
  }
  return lines.filter((line) => line.text);
}

// The index of the line that tells an event, or of the last one before it.
export function stepAt(lines, seq) {
  return Math.max(
    0,
    lines.findLastIndex((line) => line.seq <= seq),
  );
}

export function drawLine({ event, shift, signed }, content) {
  const mark = signed && [" ", h("span.tag", "Signed")];
  return h("li", { "data-type": event.type, "data-shift": shift }, content, mark);
}

// Scrolls the list alone: scrollIntoView would move the page too.
export function bringIntoView(list, item) {
  if (item) list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}
