// Plays a hand with the types that openapi-typescript generates. It needs $URL and $KEY.

import createClient from "openapi-fetch";
import type { components, paths } from "./sabacc.js";

type Problem = components["schemas"]["ProblemDetails"];

function holding(token: string | null | undefined) {
  const headers = { Authorization: `Bearer ${token}` };
  return createClient<paths>({ baseUrl: process.env.URL, headers });
}

function answer<T>({ data, error }: { data?: T; error?: Problem }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const host = holding(process.env.KEY);
const table = { seats: [{ name: "North" }, { name: "South" }] };
const created = answer(await host.POST("/v1/games", { body: table }));
const seats = created.seat_tokens.map(holding);
const params = { path: { id: created.game.id } };

let view = created.game;
while (view.last_hand === null && view.turn !== null) {
  const seat = seats[view.turn];
  const legal = answer(await seat.GET("/v1/games/{id}", { params })).legal_actions;
  const body = legal[Math.floor(Math.random() * legal.length)];
  const acted = answer(await seat.POST("/v1/games/{id}/actions", { params, body }));
  for (const event of acted.events) {
    // Its type narrows `data`.
    if (event.type === "pot_won") console.log(`Seat ${event.data.seat} takes ${event.data.chips} chips.`);
  }
  view = acted.game;
}
console.log(view.last_hand?.explanation);
