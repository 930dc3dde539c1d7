// The audit desk: a hand's audit, the game's disputes, and exports out and in.

import { getFile } from "../client/api.js";
import { createDisputes } from "../desk/disputes.js";
import { drawReport } from "../desk/report.js";
import { createUpload } from "../desk/upload.js";
import { button, panel } from "../page/controls.js";
import { h } from "../page/dom.js";
import { gameHeading, gameTabs, handNumber, openGame } from "../page/game.js";
import { revisit } from "../page/link.js";
import { recall } from "../page/memory.js";

export async function auditDesk(link, signal) {
  const game = await openGame(link);
  const path = `/hands/${handNumber(game, link.hand ?? game.view.last_hand?.hand ?? 1)}`;
  const [hand, report] = await Promise.all([game.get(path), game.get(`${path}/audit`)]);
  const number = hand.hand;
  const neighbour = (other) =>
    other >= 1 &&
    other <= game.view.hand &&
    h("a.button", { href: game.link({ hand: other, view: "audit" }) }, `Audit hand ${other}`);
  const disclose = () =>
    game.postAsHost("/actions", { type: "disclose", hand: number }).then(revisit);
  const closed = hand.finished && !hand.disclosed && game.view.reveal !== "after_hand";
  return h(
    "div",
    gameHeading(game, `Audit of hand ${number}`, gameTabs(game, "Audit desk", number)),
    h(
      "div.columns.desk",
      panel(
        "Audit",
        drawReport(report, game),
        h(
          "div.row",
          neighbour(number - 1),
          neighbour(number + 1),
          game.hosting && closed && button("Disclose this hand to everyone", disclose),
        ),
      ),
      await createDisputes(game, hand, signal),
      panel(
        "The record",
        h(
          "p.quiet",
          "You need not trust this server: ",
          h("code", "sabacc verify FILE"),
          " audits an export on your own machine.",
        ),
        h(
          "div.row",
          button("Download this hand", () => download(game, number)),
          button("Download the whole game", () => download(game)),
        ),
        createUpload(game.token, game, signal),
      ),
    ),
  );
}

// The desk with no game, for a file alone.
export async function fileDesk(link, signal) {
  const token = link.token ?? recall("key");
  const advice = h(
    "p",
    "This needs a token. Open the audit desk from any link to a game, or ",
    h("a", { href: "#" }, "give an app key"),
    ".",
  );
  return h(
    "div.panel.narrow",
    h("h1", "Audit a file"),
    token ? createUpload(token, null, signal) : advice,
  );
}

async function download(game, hand) {
  const file = await getFile(`games/${game.id}/export${hand ? `?hand=${hand}` : ""}`, game.token);
  const href = URL.createObjectURL(file);
  h("a", { href, download: `sabacc-${game.id}${hand ? `-hand-${hand}` : ""}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
