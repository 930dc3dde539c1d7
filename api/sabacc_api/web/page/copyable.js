// @ts-check
// A link to give to someone, with a button that copies it.

import { button, labelled } from "./controls.js";
import { h } from "./dom.js";
import { linkTo } from "./link.js";
import { notify } from "./notice.js";

/**
 * @param {string} label
 * @param {Record<string, string | number | null>} parts
 */
export function copyable(label, parts) {
  const value = new URL(linkTo(parts), location.href).href;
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
