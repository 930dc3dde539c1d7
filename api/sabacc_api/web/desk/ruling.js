// The host's form for ruling on a dispute.

import { form, labelled, rows, select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { seatName } from "../page/words.js";

const OUTCOMES = [
  ["dismissed", "Dismiss it"],
  ["adjusted", "Adjust the chips"],
];

export function rulingForm(game, dispute, hand, done) {
  const seats = hand.seats.map((seat) => [seat.seat, seatName(seat)]);
  const payee = seats.find(([seat]) => seat === dispute.seat) ?? seats[0];
  const payer = seats.find((seat) => seat !== payee);
  const transfer = () => [
    labelled("From", select({}, seats, payer[0])),
    labelled("To", select({}, seats, payee[0])),
    labelled("Chips", h("input", { type: "number", min: 1, required: true })),
  ];
  const transfers = rows("a transfer", transfer, seats.length * (seats.length - 1));
  const adjusting = h(
    "fieldset",
    { hidden: true, disabled: true },
    h("legend", "Transfers"),
    transfers.element,
  );
  const onchange = (event) =>
    (adjusting.hidden = adjusting.disabled = event.target.value !== "adjusted");

  async function rule({ outcome, note }) {
    const moves = adjusting.disabled ? [] : transfers.read().map((row) => row.map(Number));
    const ruling = {
      outcome,
      note: note || null,
      transfers: moves.map(([from, to, chips]) => ({ from, to, chips })),
    };
    await game.postAsHost(`/disputes/${dispute.id}/ruling`, ruling);
    await done();
  }

  return form(
    rule,
    labelled("Outcome", select({ name: "outcome", onchange }, OUTCOMES)),
    adjusting,
    labelled("Note", h("textarea", { name: "note", rows: 2 })),
    h("button.primary", "Rule, once and for all"),
  );
}
