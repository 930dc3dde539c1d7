// @ts-check
// What protects a seat at the table: its entropy, its receipts and, if the player asks, a key.

import { confirmed } from "../page/confirm.js";
import { button, labelled, panel } from "../page/controls.js";
import { h, redrawOnChange } from "../page/dom.js";
import { saveFile } from "../page/files.js";
import { notify } from "../page/notice.js";
import { counted } from "../page/words.js";
import { hasEd25519 } from "../verify.js";
import { createEntropy } from "./entropy.js";
import { KEY_IS_ELSEWHERE } from "./posting.js";
import { keptFor } from "./receipts.js";
import { keepKey, keyFrom, keyOf, randomHex } from "./seat-key.js";
import { vanishedKeyWarning } from "./server-keys.js";

/** @import {Entry, Seat} from "../client/types.js" */
/** @import {Game} from "../page/game.js" */
/** @import {SeatKey} from "./seat-key.js" */

const CANNOT_SIGN =
  "This browser cannot sign plays here. That needs HTTPS or localhost, and a recent browser.";
const LONGEST_KEY_FILE = 1000;

/** @param {Game} game */
export async function createProtection(game) {
  const canSign = await hasEd25519();
  const entropy = createEntropy(game, show);
  const [tally, signing, lockedOut] = [h("p"), h("div.stack"), h("div.panel.alarm")];
  const element = panel("Your protection", tally, signing);

  function show() {
    const { seats, you, seq, status } = game.view;
    const seat = seats[you ?? -1];
    const key = seat && keyOf(game.id, seat.player);
    const signs = Boolean(key && key.publicKey === seat.public_key);
    const playing = status !== "ended" && !seat?.leaving;
    element.hidden = !seat;
    lockedOut.hidden = !seat?.public_key || signs || !playing;
    if (!seat) return;
    if (key && signs && !key.since) keepKey(game.id, seat.player, { ...key, since: seq });
    if (lockedOut.hidden) entropy.add();
    tally.textContent = `${entropyWords()} ${counted(keptFor(game.id).length, "receipt")} kept here.`;
    redrawOnChange(lockedOut, [seat.player, key?.since], () => drawLockedOut(seat, key));
    redrawOnChange(signing, [seat.player, seat.public_key, signs, playing], () =>
      key && signs ? drawKey(key) : playing && !seat.public_key && drawOffer(seat),
    );
  }

  function entropyWords() {
    if (entropy.isAdded()) return "Your own randomness is in the next shuffle.";
    return entropy.isWanted() ? "Your own randomness is not yet in the next shuffle." : "";
  }

  /** @param {Seat} seat */
  const drawOffer = (seat) => [
    h("p.quiet", "If you sign your plays, an audit exposes any that is made without your key."),
    canSign
      ? h(
          "div",
          button("Sign my plays", () => startSigning(seat)),
        )
      : h("p.quiet", CANNOT_SIGN),
  ];

  /** @param {Seat} seat */
  async function startSigning({ player }) {
    const agreed = await confirmed(
      "Sign my plays",
      "This ties your seat to a key in this browser, for as long as you sit at this table.",
      "Save the key afterwards. Without it no other browser can play your seat, even with a new " +
        "link, and if it is lost the host can only remove you.",
    );
    if (!agreed) return;
    // The key is kept first, and used again, in case the server takes it but its reply is lost.
    const key = keyOf(game.id, player) ?? (await keyFrom(randomHex(32)));
    if (!keepKey(game.id, player, key)) {
      return notify("This browser stores nothing for this site, so it would lose the key.");
    }
    const { receipt } = await game.post("/actions", { type: "set_key", public_key: key.publicKey });
    keepKey(game.id, player, { ...key, since: receipt.seq });
    show();
  }

  /** @param {SeatKey} key */
  const drawKey = ({ privateKey, publicKey }) => [
    h("p", "Your plays are signed. Only a browser with your key can play this seat."),
    h("p.quiet", "Your public key, for any audit: ", h("code", publicKey)),
    h(
      "div",
      button("Save my key", () => saveFile(new Blob([`${privateKey}\n`]), `sabacc-${game.id}.key`)),
    ),
    h("p.quiet", "Keep the file to yourself. Another device asks for it when it opens your seat."),
  ];

  /**
   * @param {Seat} seat
   * @param {SeatKey} [own]
   */
  function drawLockedOut(seat, own) {
    const input = h("input", { type: "file", onchange: () => loadKey(seat, input) });
    const swapped = "The server shows a key for this seat that is not the one that you gave it.";
    return [
      h("p.warning", { role: "alert" }, own?.since ? swapped : KEY_IS_ELSEWHERE),
      h("p", "Press “Save my key” in the browser that has it, and open that file here."),
      canSign ? labelled("Your key file", input) : h("p", CANNOT_SIGN),
    ];
  }

  /**
   * @param {Seat} seat
   * @param {HTMLInputElement} input
   */
  async function loadKey({ player }, input) {
    const text = await input.files?.[0]?.slice(0, LONGEST_KEY_FILE).text();
    const digits = text?.trim().toLowerCase() ?? "";
    input.value = "";
    if (!/^[0-9a-f]{64}$/.test(digits)) return notify("A key file holds 64 hex digits.");
    const key = await keyFrom(digits);
    if (key.publicKey !== game.view.seats[game.view.you ?? -1]?.public_key) {
      return notify("That is not this seat's key.");
    }
    keepKey(game.id, player, key);
    notify(null);
    show();
  }

  return {
    element,
    alarms: [vanishedKeyWarning(), lockedOut],
    show,
    /** @param {Entry} event */
    hear: ({ type }) => type === "seed_replaced" && entropy.onSeedReplaced(),
  };
}
