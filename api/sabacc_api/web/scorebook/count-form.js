// @ts-check
// The fields of a count, for a table that does not note its hands.

import { chipsField } from "../judge/controls.js";
import { h } from "../page/dom.js";
import { number, seatName } from "../page/words.js";
import { ableToPlay, partOf } from "./entry.js";
import { chipsIn, smallestBet } from "./hand-form.js";

/** @type {typeof import("./hand-form.js").createHandForm} */
export function createCountForm(_rules, view, entry, onChange) {
  /** @type {(label: string, holder: any, name: string, before: number) => HTMLElement} */
  function field(label, holder, name, before) {
    const oninput = (/** @type {Event} */ event) => {
      holder[name] = chipsIn(event);
      onChange();
    };
    return chipsField(label, { name: label, value: holder[name] ?? before, oninput }, [
      smallestBet(view),
    ]);
  }
  const element = h(
    "div.stack",
    h("p.quiet", `There are ${number(view.real_cards.chips_in_play)} chips in play.`),
    h(
      "div.scorebook-players",
      ableToPlay(view).map((one) =>
        field(`Stack of ${seatName(one)}`, partOf(entry, one), "counted", one.stack),
      ),
      "sabacc_ante" in view.options && field("Sabacc pot", entry, "sabaccPot", view.sabacc_pot),
    ),
  );
  const isCounted = () => Object.values(entry.parts).some((part) => part.counted !== undefined);
  return {
    element,
    lacking: () => (isCounted() ? null : "Enter each stack as it is counted."),
    refused() {},
  };
}
