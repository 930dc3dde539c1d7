// Taking an app key from a link or a form.

import { Problem, get } from "../client/api.js";
import { form, labelled } from "./controls.js";
import { h } from "./dom.js";
import { linkTo, revisit } from "./link.js";
import { remember, thisTab } from "./memory.js";

// It is tried first, so that a mistyped key never replaces a good one.
export async function adoptKey(key) {
  const { role } = await get("whoami", key);
  if (role !== "host") {
    throw new Problem({ code: "forbidden", detail: `This is a ${role}'s token, not an app key.` });
  }
  remember("key", key);
  thisTab.forget("staff");
}

// `refusal` is why the key that the browser has no longer works.
export function keyForm(refusal) {
  const useKey = ({ key }) => adoptKey(key.trim()).then(revisit);
  return [
    refusal &&
      h("p.warning", { role: "alert" }, `Your app key no longer works. ${refusal.message}`),
    form(
      "app key",
      useKey,
      h(
        "div.row",
        labelled(
          "App key",
          h("input", { name: "key", type: "password", required: true, autocomplete: "off" }),
        ),
        h("button.primary", "Use this key"),
      ),
    ),
    h(
      "p.quiet",
      "Hosting takes an app key: ",
      h("code", "sabacc keys create NAME"),
      " prints one. An invitation needs none, and nor does ",
      h("a", { href: linkTo({ view: "verdict" }) }, "Who wins?"),
    ),
  ];
}
