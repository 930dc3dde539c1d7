// The one place where a passing message appears.

import { h } from "./dom.js";

const notice = document.getElementById("notice");

// Null takes the message away.
export function notify(message) {
  const close = h("button", { type: "button", onclick: () => notify(null) }, "Close");
  notice.replaceChildren(...(message ? [h("p", message), close] : []));
}
