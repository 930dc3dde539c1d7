// A game's disputes, kept up to date from the stream, and the form that opens one.

import { follow } from "../client/stream.js";
import { form, labelled, panel } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { number, seatName, when, words } from "../page/words.js";
import { rulingForm } from "./ruling.js";

const NEWS = ["dispute_opened", "dispute_ruled", "transfer_settled"];

export async function createDisputes(game, hand, signal) {
  const list = h("ul.disputes");
  const hands = new Map([[hand.hand, hand]]);
  const drawn = new Map(); // an unchanged dispute keeps its element, and so a half-written ruling
  let asked = 0;

  async function refresh() {
    const question = ++asked;
    const disputes = await game.getAll("disputes");
    for (const { hand: other } of disputes) {
      if (!hands.has(other)) hands.set(other, await game.get(`/hands/${other}`));
    }
    if (question !== asked) return;
    const items = disputes.toSorted(openFirst).map((dispute) => {
      const state = JSON.stringify([dispute.id, dispute.ruling]);
      if (!drawn.has(state))
        drawn.set(state, drawDispute(game, dispute, hands.get(dispute.hand), refresh));
      return drawn.get(state);
    });
    redraw(list, items.length ? items : h("li.quiet", "This game has no disputes."));
  }

  const reason = h("textarea", { name: "reason", required: true, rows: 2 });
  const open = async (fields) => {
    await game.post("/disputes", { hand: hand.hand, ...fields });
    reason.value = "";
    await refresh();
  };

  await refresh();
  follow(game.id, game.token, {
    after: game.view.seq,
    signal,
    onEvent: ({ type }) => NEWS.includes(type) && refresh(),
  });
  return panel(
    "Disputes",
    list,
    hand.finished &&
      game.role !== "spectator" &&
      form(
        open,
        labelled(
          `What went wrong in hand ${hand.hand}? Everyone at the table can read this.`,
          reason,
        ),
        h("button", "Open a dispute"),
      ),
  );
}

const openFirst = (a, b) => (b.status === "open") - (a.status === "open") || b.id - a.id;

function drawDispute(game, dispute, hand, refresh) {
  // By the disputed hand's seats, since a seat may have another player by now.
  const name = (seat) => seatName(hand.seats.find((one) => one.seat === seat) ?? { seat });
  const player = [...hand.seats, ...game.view.seats].find((one) => one.player === dispute.party);
  const party =
    dispute.party === "host" ? "The host" : player ? seatName(player) : "A former player";
  const { ruling } = dispute;
  const transfer = ({ from, to, chips, pending, owed }) =>
    h(
      "li",
      `${name(from)} pays ${name(to)} ${number(chips)}`,
      pending ? ", once the live hand ends." : owed ? `, of which ${number(owed)} is owed.` : ".",
    );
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
    ruling && [
      quote("The ruling", ruling.ruled_at, ruling.note ?? `${words(ruling.outcome)}.`),
      ruling.transfers.length > 0 && h("ul.notes", ruling.transfers.map(transfer)),
    ],
    !ruling && game.hosting && rulingForm(game, dispute, hand, refresh),
  );
}

const quote = (who, instant, text) =>
  h("blockquote", h("small", h("bdi", who), `, ${when(instant)}`), h("p", { dir: "auto" }, text));
