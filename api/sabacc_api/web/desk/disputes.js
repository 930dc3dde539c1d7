// A game's disputes, and the form that opens one.

import { panel } from "../page/controls.js";
import { h, redrawOnChange } from "../page/dom.js";
import { mayDispute } from "../page/game.js";
import { words } from "../page/words.js";
import { partyName, quote, transferWords } from "./dispute-facts.js";
import { disputeForm } from "./dispute-form.js";
import { drawEvidence } from "./evidence.js";
import { createRuling } from "./ruling.js";

// `refresh` fetches the game again, and calls `show`.
export function createDisputes(game, refresh) {
  const [list, opening] = [h("ul.disputes"), h("div")];
  const rulings = new Map(); // each form is made once, so that its rows of transfers stay

  function rulingOf(dispute) {
    if (!rulings.has(dispute.id)) rulings.set(dispute.id, createRuling(game, dispute, refresh));
    return rulings.get(dispute.id).element;
  }

  const openingOf = (hand) =>
    h(
      "div.stack",
      disputeForm(game, { hand }, refresh),
      h("p.quiet", "To dispute one play, and have its evidence shown, find it in the replay."),
    );

  function show(disputes, hand) {
    const facts = disputes.map((one) => [one.id, one.ruling, one.audit.verdict, one.evidence]);
    const item = (dispute) =>
      drawDispute(game, dispute, !dispute.ruling && game.refereeing && rulingOf(dispute));
    redrawOnChange(list, facts, () =>
      disputes.length
        ? disputes.toSorted(openFirst).map(item)
        : h("li.quiet", "This game has no disputes."),
    );
    for (const { warn } of rulings.values()) warn();
    const mayOpen = hand.finished && mayDispute(game);
    redrawOnChange(opening, mayOpen, () => mayOpen && openingOf(hand.hand));
  }

  return { element: panel("Disputes", list, opening), show };
}

const openFirst = (a, b) => (b.status === "open") - (a.status === "open") || b.id - a.id;

const rulingBy = ({ by }) => (by === "host" ? "The ruling" : `The ruling of ${by}, a referee`);

function drawDispute(game, dispute, rulingForm) {
  const party = partyName(dispute.party, [...dispute.seats, ...game.view.seats]);
  const { ruling } = dispute;
  const transfer = (one) => h("li", transferWords(dispute, one));
  return h(
    "li.stack",
    { "aria-label": `Dispute ${dispute.id}` },
    h(
      "p.tags",
      h("b", `Dispute ${dispute.id}`),
      h("span.tag", { "data-status": dispute.status }, words(dispute.status)),
      h("a", { href: game.link({ hand: dispute.hand }) }, `Replay hand ${dispute.hand}`),
      h(
        "a",
        { href: game.link({ hand: dispute.hand, view: "audit" }) },
        `Audit: ${dispute.audit.verdict.replace("_", " ")}`,
      ),
    ),
    quote(party, dispute.opened_at, dispute.reason),
    drawEvidence(game, dispute),
    ruling && [
      quote(rulingBy(ruling), ruling.ruled_at, ruling.note ?? `${words(ruling.outcome)}.`),
      ruling.transfers.length > 0 && h("ul.notes", ruling.transfers.map(transfer)),
    ],
    rulingForm,
  );
}
