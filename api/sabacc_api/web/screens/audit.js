// The audit desk: a hand's audit, the game's disputes, and exports out and in.

import { follow } from "../client/stream.js";
import { createBrowserCheck, download } from "../desk/browser-check.js";
import { discloseButton, whatWouldComplete } from "../desk/disclosure.js";
import { DISPUTE_NEWS, loadDisputes } from "../desk/dispute-facts.js";
import { createDisputes } from "../desk/disputes.js";
import { drawReport } from "../desk/report.js";
import { createUpload } from "../desk/upload.js";
import { deskLink } from "../host/lists.js";
import { button, panel } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { gameHeading, gameTabs, handNumber, hasLeft, openGame } from "../page/game.js";
import { amendLink } from "../page/link.js";
import { allTokens } from "../page/tokens.js";
import { drawServerKeys, vanishedKeyWarning } from "../protection/server-keys.js";

const NEWS = [
  ...DISPUTE_NEWS,
  ...["hand_started", "hand_ended", "hand_disclosed", "player_left", "game_ended"],
];

export async function auditDesk(link, signal) {
  const game = await openGame(link);
  const first = await loadDisputes(game);
  const wanted = link.hand ?? first.find(({ ruling }) => !ruling)?.hand;
  const number = handNumber(game, wanted ?? game.view.last_hand?.hand ?? 1);
  const audit = h("div.stack");
  const disputes = createDisputes(game, refresh);
  const ownCheck = createBrowserCheck(game, number);
  let [asked, hand, report] = [0];

  const neighbour = (other) =>
    other >= 1 &&
    other <= game.view.hand &&
    h("a.button", { href: game.link({ hand: other, view: "audit" }) }, `Audit hand ${other}`);

  async function refresh(known) {
    const question = ++asked;
    const path = `/hands/${number}`;
    const settled = report?.verdict === "verified"; // and an audit is costly
    const [view, heard, newHand, newReport] = await Promise.all([
      known ? game.view : game.get(""),
      known ?? loadDisputes(game),
      game.get(path),
      settled ? report : game.get(`${path}/audit`),
    ]);
    if (question !== asked) return;
    [game.view, hand, report] = [view, newHand, newReport];
    const advice = report.verdict === "partly_verified" && whatWouldComplete(view, hand, report);
    redraw(
      audit,
      drawReport(report, { game, hand, advice }),
      h(
        "div.row",
        neighbour(number - 1),
        neighbour(number + 1),
        discloseButton(game, hand, heard, refresh),
      ),
    );
    disputes.show(heard, hand);
    ownCheck.refresh();
  }

  await refresh(first);
  amendLink(game.link({ hand: number, view: "audit" }), signal);
  let outdated = false;
  const watch = {
    after: game.view.seq,
    signal,
    onEvent: ({ type }) => (outdated ||= NEWS.includes(type)),
    onView() {
      if (outdated) refresh();
      outdated = false;
    },
  };
  if (!hasLeft(game)) follow(game.id, game.token, watch);
  return h(
    "div",
    gameHeading(game, `Audit of hand ${number}`, gameTabs(game, "Audit desk", number)),
    link.desk && h("p.way-back", h("a", { href: deskLink({ tab: "disputes" }) }, "Back to the inbox")),
    vanishedKeyWarning(),
    h(
      "div.columns.desk",
      panel("Audit", audit),
      h("div.stack", disputes.element, ownCheck.element),
      panel(
        "The record",
        h(
          "p.quiet",
          "You need not trust this server. A download holds the record, your receipts, and the ",
          "server's keys as this browser first saw them. Open it in ",
          h("a", { href: "verify.html", download: true }, "verify.html"),
          ", which works from your disk with no network.",
        ),
        h(
          "div.row",
          button("Download this hand", () => download(game, number)),
          button("Download the whole game", () => download(game)),
        ),
        drawServerKeys(),
        createUpload(() => [game.token], signal, { game, hand }),
      ),
    ),
  );
}

// The desk with no game, for a file alone.
export async function fileDesk(link, signal) {
  return h(
    "div",
    vanishedKeyWarning(),
    h("div.panel.narrow", h("h1", "Audit a file"), createUpload(allTokens, signal)),
  );
}
