// @ts-check
// A list whose entries are moved, removed and added with buttons, which a keyboard can press too.

import { button, select } from "../page/controls.js";
import { h } from "../page/dom.js";

/** @import {Main} from "./fields.js" */
/**
 * @template T
 * @typedef {object} Kind
 * @property {(entry: T) => string} label
 * @property {(entry: T) => unknown} [detail] It is shown under the label.
 * @property {(entry: T, index: number) => unknown} [edit]
 * @property {T[]} offered What can be added.
 * @property {number} most
 */

/**
 * @template T
 * @param {Main} main
 * @param {T[]} entries
 * @param {(entries: T[]) => void} change
 * @param {Kind<T>} kind
 */
export function orderedList(main, entries, change, { label, detail, edit, offered, most }) {
  /** @type {(entry: T, index: number) => Element} */
  function drawEntry(entry, index) {
    const name = label(entry);
    // The key moves with the entry, and the keyboard's place with the key.
    const earlier = entries.slice(0, index).filter((other) => label(other) === name).length;
    /** @type {(sign: string, said: string, act: () => unknown, more?: object) => Element} */
    const tool = (sign, said, act, more) =>
      button(sign, act, { "aria-label": said, "data-key": `${said} ${earlier}`, ...more });
    /** @type {(sign: string, way: string, to: number) => Element} */
    function mover(sign, way, to) {
      const possible = to in entries;
      const move = () => possible && change(entries.with(index, entries[to]).with(to, entry));
      const more = { "aria-disabled": String(!possible), "data-repeats": true };
      return tool(sign, `Move ${name} ${way}`, move, more);
    }
    return h(
      "li",
      { "data-field": `${main.name}.${index}`, "data-label": name },
      h("div.entry", h("bdi", name), detail?.(entry)),
      h(
        "div.tools",
        edit && tool("Edit", `Edit ${name}`, () => edit(entry, index)),
        mover("↑", "up", index - 1),
        mover("↓", "down", index + 1),
        tool("✕", `Remove ${name}`, () => change(entries.toSpliced(index, 1))),
      ),
    );
  }

  const list = main["aria-label"].toLowerCase();
  const menu = select(
    { "aria-label": `What to add to ${list}`, "data-key": "what to add" },
    offered.map((entry, index) => [index, label(entry)]),
  );
  const add = () => change([...entries, offered[menu.value]]);
  return [
    entries.length ? h("ol.ordered", entries.map(drawEntry)) : h("p.quiet", "None."),
    offered.length > 0 &&
      entries.length < most &&
      h("div.row.adding", menu, button("Add", add, { "aria-label": `Add to ${list}` })),
  ];
}
