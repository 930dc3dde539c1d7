// @ts-check
// A link to give to someone, with a button that copies it.

import { button, labelled } from "./controls.js";
import { h } from "./dom.js";
import { linkTo } from "./link.js";
import { notify } from "./notice.js";
import { qrCode } from "./qr-code.js";

const THIS_COMPUTER = ["127.0.0.1", "localhost", "[::1]"];

/** @param {Record<string, string | number | null>} parts */
const addressOf = (parts) => new URL(linkTo(parts), location.href).href;

/**
 * @param {string} label
 * @param {Record<string, string | number | null>} parts
 */
export function copyable(label, parts) {
  const value = addressOf(parts);
  const field = h("input", {
    readonly: true,
    value,
    "data-key": label,
    onfocus: () => field.select(),
  });
  const copy = async () => {
    field.select();
    try {
      // Browsers offer the clipboard only over HTTPS or on localhost.
      await navigator.clipboard.writeText(value);
      notify("The link is copied.");
    } catch {
      notify("The link is selected: copy it with your keyboard or menu.");
    }
  };
  return h(
    "div.row",
    labelled(label, field),
    button("Copy", copy, { "aria-label": `Copy: ${label}`, "data-key": `Copy ${label}` }),
  );
}

/** @type {typeof copyable} The same, with a QR code. */
export const scannable = (label, parts) =>
  h("div.scannable", qrCode(addressOf(parts), `QR code: ${label}`), copyable(label, parts));

export const localOnlyNote = () =>
  THIS_COMPUTER.includes(location.hostname) &&
  h(
    "p.quiet",
    "These links work on this computer only. For friends on your network, serve with ",
    h("code", "--host 0.0.0.0"),
    " and put this computer's address in them.",
  );
