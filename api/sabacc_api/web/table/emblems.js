// The drawings on the cards, as SVG paths within 20 units of the origin.

const point = (radius, turn) =>
  `${(radius * Math.sin(turn * 2 * Math.PI)).toFixed(2)} ${(-radius * Math.cos(turn * 2 * Math.PI)).toFixed(2)}`;
const times = (count, draw) => Array.from({ length: count }, (_, n) => draw(n)).join("");

export const ring = (r, x = 0, y = 0) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

export const rays = (count, from, to, offset = 0) =>
  times(count, (n) => `M${point(from, (n + offset) / count)}L${point(to, (n + offset) / count)}`);

export const star = (points, outer, inner) =>
  `${times(2 * points, (n) => (n ? "L" : "M") + point(n % 2 ? inner : outer, n / 2 / points))}z`;

// Suits that are counted out in pips.
export const PIPS = {
  circle: ring(17),
  square: "M-15-15h30v30h-30z",
  triangle: "M0-18l19 33h-38z",
};

// By a card's own name, or else by its suit.
export const EMBLEMS = {
  coins: `${ring(16)}${ring(11.5)}M0-6l6 6-6 6-6-6z`,
  flasks: "M-4-17v11l-10 18q-2 5 4 5h20q6 0 4-5l-10-18v-11zM-7-17h14M-10 5q5-3 10 0t10 0",
  sabres: `M0-20l5 8-1.5 19h-7l-1.5-19zM0-11v18M-11 4q1 3 4 3h14q3 0 4-3M0 7v8${ring(2.4, 0, 17.5)}`,
  staves: `${ring(4.5, 0, -14)}M-11-17q0 12 9 13v20l2 4 2-4v-20q9-1 11-13q-4 10-11 10t-11-10zM-5 2h10M-4 7h8`,
  sand: `M-19 12q11-5 15-19q8 14 23 19zM-4-7q5 10-3 19M-11 17h22${ring(3.5, 10, -11)}`,
  blood: "M0-18q13 16 13 23a13 12 0 0 1-26 0q0-7 13-23zM-7 5q0 6 6 7",
  sylop: `${star(4, 20, 7)}${ring(13)}${ring(2.5)}`,
  imposter:
    "M-16-13q16 5 32 0q1 21-16 31q-17-10-16-31zM-11-4l8 3-5 2zM11-4l-8 3 5 2zM-5 8q6 3 10-2",
  idiot: `M-12 14q1-14-6-17q9-5 13 5q0-10 5-16q5 6 5 16q4-10 13-5q-7 3-6 17zM-12 9h24${ring(2, -18, 0)}${ring(2, 18, 0)}${ring(2, 0, -17)}`,
  queen: "M-13 16l-4-18 9 8 8-12 8 12 9-8-4 18zM-13 12h26M-7-19a7.2 7.2 0 1 0 14 0q-7 8-14 0z",
  endurance: "M-19 15l13-28 8 15 5-8 12 21zM-11-2l4 3 3-4 3 2M-19 19h38",
  balance:
    "M0-17v33M-8 16h16M-14-11h28M-14-11l-5 14h10zM14-11l-5 14h10zM-19 3q5 7 10 0M9 3q5 7 10 0",
  demise: `M-8 17v-7q-7-3-7-12a15 15 0 0 1 30 0q0 9-7 12v7zM-3 12v5M3 12v5M0 3l2 4h-4z${ring(3.5, -6.5, -2)}${ring(3.5, 6.5, -2)}`,
  moderation:
    "M-12-17h24q0 12-12 17q12 5 12 17h-24q0-12 12-17q-12-5-12-17zM-9-9h18M0 0v10M-6 17l6-7 6 7",
  "evil-one": "M0 19l-12-17q-7-8-3-21q2 10 9 11h12q7-1 9-11q4 13-3 21zM-8-1l6 4M8-1l-6 4M-2 10h4",
  star: `${star(4, 20, 5)}${rays(4, 8, 15, 0.5)}`,
  chance: `M0-19l19 19-19 19-19-19z${ring(2)}${ring(2, -9, 0)}${ring(2, 9, 0)}${ring(2, 0, -9)}${ring(2, 0, 9)}`,
  empress:
    "M0-17q12 14 0 29q-12-15 0-29zM0 12q-17-1-18-19q8 2 12 8M0 12q17-1 18-19q-8 2-12 8M-10 17h20",
  emperor: `M-16 14v-22l8 9 8-13 8 13 8-9v22zM-16 8h32${ring(2.5, 0, -16)}`,
  hierophant: `${ring(8, 0, -11)}${ring(3, 0, -11)}M0-3v22M0 10h8v4M0 17h6M-4 2h8`,
  lovers: `${ring(11, -7, 3)}${ring(11, 7, 3)}M0-19l3 4-3 4-3-4z`,
  chariot: `M-17-13h12q3 10 17 10l-2 8h-27zM11 1l9-6${ring(8, -5, 9)}M-5 1v16M-13 9h16`,
  hermit: `${ring(3, 0, -17)}M-9-8l9-6 9 6v20l-3 5h-12l-3-5zM-9-8h18M-9 12h18M0-4q7 9 0 12q-7-3 0-12z`,
  wheel: `${ring(15)}${ring(4)}${rays(8, 4, 19)}`,
  hazard: "M0-18l19 33h-38zM2-7l-6 11h7l-4 8",
  "damaged-starship":
    "M6-19l-19 20 7 1 3-4 4 4 4-3 5 3zM-15 8l-3 10 11-4 5 5 2-6 10 4v-9l-5-3-4 3-5-4-3 4z",
  satellite: `M4-17a17 17 0 1 0 13 21a13 13 0 0 1-13-21z${ring(2.5, 12, -9)}`,
  sun: `${ring(9)}${rays(8, 12, 20)}${rays(8, 12, 16, 0.5)}`,
  judgement: `M-19 0q19-20 38 0q-19 20-38 0z${ring(5.5)}M0-14v-5M-10-12l-3-4M10-12l3-4M0 14v5`,
  universe: `${ring(10)}M-8-6c-18 12-12 20 10 9s26-19 5-10${ring(1, -13, -14)}${ring(1, 14, 13)}`,
};
