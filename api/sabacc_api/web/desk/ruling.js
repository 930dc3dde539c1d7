// The host's form for ruling on a dispute.

import { confirmed } from "../page/confirm.js";
import { form, labelled, rows, select } from "../page/controls.js";
import { h } from "../page/dom.js";
import { listed, seatName } from "../page/words.js";
import { transferWords } from "./dispute-facts.js";

const OUTCOMES = [
  ["dismissed", "Dismiss it"],
  ["adjusted", "Adjust the chips"],
];

// Gives the form, and a function that brings its warning up to date with the game.
export function createRuling(game, dispute, done) {
  const seats = dispute.seats.map((seat) => [seat.seat, seatName(seat)]);
  // By player, since the dispute of one who has left has no seat.
  const payee = dispute.seats.find(({ player }) => player === dispute.party) ?? dispute.seats[0];
  const payer = dispute.seats.find((seat) => seat !== payee);
  const transfer = () => [
    labelled("From", select({}, seats, payer.seat)),
    labelled("To", select({}, seats, payee.seat)),
    labelled("Chips", h("input", { type: "number", min: 1, required: true })),
  ];
  const transfers = rows("a transfer", transfer, seats.length * (seats.length - 1), (index) => [
    `transfers.${index}`,
    `Transfer ${index + 1}`,
  ]);
  const warning = h("p.warning");
  const adjusting = h(
    "fieldset.stack",
    { hidden: true, disabled: true },
    h("legend", "Transfers"),
    warning,
    transfers.element,
  );
  const onchange = (event) =>
    (adjusting.hidden = adjusting.disabled = event.target.value !== "adjusted");

  function warn() {
    warning.textContent = whyUnpaid(game.view, dispute.seats);
    warning.hidden = !warning.textContent;
  }

  async function rule({ outcome, note }) {
    const entered = adjusting.disabled ? [] : transfers.read().map((row) => row.map(Number));
    const moves = entered.map(([from, to, chips]) => ({ from, to, chips }));
    const parties = dispute.seats.filter(({ seat }) =>
      moves.some(({ from, to }) => seat === from || seat === to),
    );
    const agreed = await confirmed(
      `${moves.length ? "Adjust" : "Dismiss"} dispute ${dispute.id}, on hand ${dispute.hand}`,
      ...moves.map((move) => transferWords(dispute, move)),
      moves.length > 0 && whyUnpaid(game.view, parties),
      "A ruling cannot be changed.",
    );
    if (!agreed) return false;
    const ruling = { outcome, note: note || null, transfers: moves };
    await game.postAsHost(`/disputes/${dispute.id}/ruling`, ruling);
    await done();
  }

  const element = form(
    `ruling ${game.id} ${dispute.id}`,
    rule,
    labelled("Outcome", select({ name: "outcome", onchange }, OUTCOMES)),
    adjusting,
    labelled("Note", h("textarea", { name: "note", rows: 2 })),
    h("button.primary", "Rule, once and for all"),
  );
  return { element, warn };
}

function whyUnpaid(view, parties) {
  const debt = "A transfer is recorded as owed, and counts in the results.";
  if (view.status === "ended") return `The game has ended, so no chips will move. ${debt}`;
  const gone = parties.filter(({ seat, player }) => view.seats[seat].player !== player);
  if (gone.length === 0) return "";
  return `No chips will move to or from ${listed(gone.map(seatName))}, who left. ${debt}`;
}
