// @ts-check
// A QR code (ISO/IEC 18004) of a link: bytes, error correction level M, versions 1 to 13.
// It is made here, so that a join code goes to no server.

import { h } from "./dom.js";

// By version, from 1.
const BLOCKS = [1, 1, 1, 2, 2, 4, 4, 4, 5, 5, 5, 8, 9];
const CHECK_BYTES = [10, 16, 26, 18, 24, 16, 18, 22, 22, 26, 30, 22, 22]; // in each block
const MARGIN = 4;

/** @type {((row: number, column: number) => number)[]} A module is flipped where this gives 0. */
const MASKS = [
  (r, c) => (r + c) % 2,
  (r) => r % 2,
  (_, c) => c % 3,
  (r, c) => (r + c) % 3,
  (r, c) => (Math.floor(r / 2) + Math.floor(c / 3)) % 2,
  (r, c) => ((r * c) % 2) + ((r * c) % 3),
  (r, c) => (((r * c) % 2) + ((r * c) % 3)) % 2,
  (r, c) => (((r + c) % 2) + ((r * c) % 3)) % 2,
];

/** @typedef {(number | null)[][]} Grid 1 is dark, 0 is light, and null is left for data. */

/**
 * Gives null for a text of more than 331 bytes.
 * @param {string} text
 * @param {string} label
 * @returns {HTMLCanvasElement | null}
 */
export function qrCode(text, label) {
  const grid = encode([...new TextEncoder().encode(text)]);
  if (!grid) return null;
  const side = grid.length + 2 * MARGIN;
  const canvas = h("canvas.qr", { width: side, height: side, role: "img", "aria-label": label });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, side, side);
  pen.fillStyle = "black";
  for (const [row, modules] of grid.entries()) {
    for (const [column, dark] of modules.entries()) {
      if (dark) pen.fillRect(column + MARGIN, row + MARGIN, 1, 1);
    }
  }
  return canvas;
}

/** @type {(count: number) => number[]} */
const upTo = (count) => [...Array(count).keys()];

/** @type {(value: number, width: number) => string} */
const bitsOf = (value, width) => value.toString(2).padStart(width, "0");

/** @type {<T>(rows: T[][]) => T[][]} The last row must be as long as any. */
const columnsOf = (rows) =>
  upTo(rows[rows.length - 1].length).map((at) => rows.flatMap((row) => row.slice(at, at + 1)));

/** @param {number[]} bytes */
function encode(bytes) {
  for (const version of upTo(BLOCKS.length).map((index) => index + 1)) {
    const places = dataPlaces(patterns(version, 0));
    const bits = codewords(bytes, version, Math.floor(places.length / 8));
    if (!bits) continue;
    const masked = MASKS.map((mask, number) => {
      const grid = patterns(version, number);
      for (const [index, [row, column]] of places.entries()) {
        grid[row][column] = Number(bits[index] ?? 0) ^ Number(mask(row, column) === 0);
      }
      return { grid, faults: faultsOf(grid) };
    });
    return masked.sort((one, other) => one.faults - other.faults)[0].grid;
  }
  return null;
}

/**
 * The bits of the data and its check bytes, block by block in turn. Null if they do not fit.
 * @param {number[]} bytes
 * @param {number} version
 * @param {number} total How many bytes the version holds.
 */
function codewords(bytes, version, total) {
  const [count, checks] = [BLOCKS[version - 1], CHECK_BYTES[version - 1]];
  const room = total - count * checks;
  const text = bytes.map((byte) => bitsOf(byte, 8)).join("");
  const message = `0100${bitsOf(bytes.length, version < 10 ? 8 : 16)}${text}0000`;
  if (message.length > room * 8) return null;
  const padded = message.padEnd(room * 8, "1110110000010001");
  const data = upTo(room).map((index) =>
    Number.parseInt(padded.slice(8 * index, 8 * index + 8), 2),
  );
  // The longer blocks come last.
  const blocks = upTo(count).map((index) => data.splice(0, Math.floor((room + index) / count)));
  return [blocks, blocks.map((block) => reedSolomon(block, checks))]
    .flatMap(columnsOf)
    .flat()
    .map((byte) => bitsOf(byte, 8))
    .join("");
}

/** @type {(a: number, b: number) => number} The product in GF(256). */
const times = (a, b) =>
  b ? (b & 1 ? a : 0) ^ times((a << 1) ^ (a & 0x80 ? 0x11d : 0), b >> 1) : 0;

/** @type {(block: number[], count: number) => number[]} */
function reedSolomon(block, count) {
  let divisor = [1];
  for (let root = 1; divisor.length <= count; root = times(root, 2)) {
    divisor = [...divisor, 0].map((term, at, terms) => term ^ times(terms[at - 1] ?? 0, root));
  }
  let rest = [...block, ...Array(count).fill(0)];
  while (rest.length > count) {
    rest = rest.map((term, at, [lead]) => term ^ times(divisor[at] ?? 0, lead)).slice(1);
  }
  return rest;
}

/** @type {(value: number, divisor: number) => number} The value, followed by its BCH check bits. */
function withCheckBits(value, divisor) {
  const shifted = value << (31 - Math.clz32(divisor));
  let rest = shifted;
  while (Math.clz32(rest) <= Math.clz32(divisor)) {
    rest ^= divisor << (Math.clz32(divisor) - Math.clz32(rest));
  }
  return shifted | rest;
}

/** @type {(version: number, mask: number) => Grid} All that a scanner finds its way by. */
function patterns(version, mask) {
  const size = 17 + 4 * version;
  /** @type {Grid} */
  const grid = upTo(size).map((r) =>
    upTo(size).map((c) => (r === 6 || c === 6 ? (r + c + 1) % 2 : null)),
  );
  /** @type {(row: number, column: number, rings: number[]) => void} From the centre outwards. */
  function square(row, column, rings) {
    for (const [r, modules] of grid.entries()) {
      for (const c of modules.keys()) {
        modules[c] = rings[Math.max(Math.abs(r - row), Math.abs(c - column))] ?? modules[c];
      }
    }
  }
  const [near, far] = [6, size - 7];
  const centres = version < 7 ? [near, far] : [near, (near + far) / 2, far];
  for (const row of version > 1 ? centres : []) {
    for (const column of centres) {
      const atFinder =
        [2 * near, near + far].includes(row + column) && Math.min(row, column) === near;
      if (!atFinder) square(row, column, [1, 0, 1]);
    }
  }
  const finder = [1, 1, 0, 1, 0];
  square(3, 3, finder);
  square(3, size - 4, finder);
  square(size - 4, 3, finder);

  const format = withCheckBits(mask, 0x537) ^ 0x5412; // level M's two bits are zeros
  const down = [0, 1, 2, 3, 4, 5, 7, 8, ...upTo(7).map((index) => size - 7 + index)];
  const across = [...upTo(8).map((index) => size - 1 - index), 7, 5, 4, 3, 2, 1, 0];
  for (const bit of upTo(15)) grid[down[bit]][8] = grid[8][across[bit]] = (format >> bit) & 1;
  grid[size - 8][8] = 1;
  for (const bit of version < 7 ? [] : upTo(18)) {
    const [edge, inner] = [Math.floor(bit / 3), size - 11 + (bit % 3)];
    grid[edge][inner] = grid[inner][edge] = (withCheckBits(version, 0x1f25) >> bit) & 1;
  }
  return grid;
}

/** @param {Grid} grid Gives its free modules: up and down, two columns at a time, from the right. */
function dataPlaces(grid) {
  const rows = upTo(grid.length);
  const columns = rows.filter((column) => column !== 6).reverse();
  return upTo(columns.length / 2)
    .flatMap((pair) =>
      (pair % 2 ? rows : rows.toReversed()).flatMap((row) =>
        columns.slice(2 * pair, 2 * pair + 2).map((column) => [row, column]),
      ),
    )
    .filter(([row, column]) => grid[row][column] === null);
}

/** @param {Grid} grid Counts what makes it hard to scan: long runs, and false finder patterns. */
function faultsOf(grid) {
  const lines = [...grid, ...columnsOf(grid)].map((line) => line.join("")).join(" ");
  const runs = (lines.match(/0{5,}|1{5,}/g) ?? []).reduce((sum, run) => sum + run.length - 2, 0);
  return runs + 40 * (lines.match(/00001011101|10111010000/g) ?? []).length;
}
