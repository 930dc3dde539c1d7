// @ts-check
// The server's signing keys, as this browser has seen them. An honest server never drops one.

import { get } from "../client/api.js";
import { confirmed } from "../page/confirm.js";
import { button } from "../page/controls.js";
import { h, redraw } from "../page/dom.js";
import { saveFile } from "../page/files.js";
import { recall, remember } from "../page/memory.js";

const PLACE = "server keys";
const MOST_KEYS = 1000; // the oldest are kept, so that new ones cannot crowd them out

/** @returns {string[]} */
const remembered = () => recall(PLACE) ?? [];

/** Asks for the server's keys. Gives all that it has ever listed here, and those that are gone. */
export async function serverKeys() {
  /** @type {{keys: {public_key: string}[]}} */
  const { keys } = await get("keys");
  const listed = keys.map((key) => key.public_key);
  const seen = [...new Set([...remembered(), ...listed])];
  remember(PLACE, seen.slice(0, MOST_KEYS));
  return { seen, vanished: seen.filter((key) => !listed.includes(key)) };
}

/** The keys to read, or to save in the form of /v1/keys. */
export function drawServerKeys() {
  const body = h("div.stack");

  async function show() {
    const { seen } = await serverKeys();
    const keys = seen.map((key) => ({ public_key: key }));
    const save = () => saveFile(new Blob([JSON.stringify({ keys })]), "sabacc-keys.json");
    redraw(
      body,
      h("p.quiet", "Every key that this server has shown to this browser, oldest first:"),
      seen.map((key) => h("p.quiet", h("code", key))),
      h("div", button("Save the server's keys", save)),
      h(
        "p.quiet",
        "To audit the rules too, on your own machine: ",
        h("code", "sabacc verify FILE --key sabacc-keys.json"),
      ),
    );
  }

  return h("details", { ontoggle: show }, h("summary", "The server's keys"), body);
}

/** An element that stays hidden unless a key has vanished. */
export function vanishedKeyWarning() {
  const warning = h("div.panel.alarm", { hidden: true });

  /** @param {string[]} vanished */
  async function forget(vanished) {
    const loss = "This browser will no longer trust records or receipts that the old key signed.";
    if (!(await confirmed("Forget the old key", loss))) return;
    remember(
      PLACE,
      remembered().filter((key) => !vanished.includes(key)),
    );
    warning.hidden = true;
  }

  /** @param {{vanished: string[]}} keys */
  function show({ vanished }) {
    if (vanished.length === 0) return;
    warning.append(
      h("p.warning", { role: "alert" }, "A signing key of this server has vanished."),
      h(
        "p",
        "Either this is a new server at the old address, or its operator is disowning what the ",
        "key signed. Ask before you play for anything. This browser still has the key: ",
        h("code", vanished.join(" ")),
      ),
      h(
        "div",
        button("Forget the old key", () => forget(vanished)),
      ),
    );
    warning.hidden = false;
  }

  serverKeys().then(show, () => {}); // the screen itself tells of a server that does not answer
  return warning;
}
