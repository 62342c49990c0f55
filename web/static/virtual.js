// The demo's virtual table: a tray to throw in, and every seat's buttons and light.

import { controls, lamp } from "./buttons.js";
import { act, allowed, hub, request } from "./hub.js";
import { label } from "./labels.js";
import { emptySeats, games, sitterAt, start } from "./lobby.js";
import { button, card, fold, html, note, nothing, row, when } from "./parts.js";
import { offerVoice } from "./voice.js";

const MOST_IN_FRONT = 2; // with more people than this, their seats are folded away with the rest

function fill(players) {
  return request("virtual", { type: "fill", players });
}

async function seatAGuest() {
  return (await fill(0)) && (await act({ type: "sit", seat: 1, name: label("virtual.guest") }));
}

async function tryGame(game) {
  offerVoice();
  const people = hub.live.seating.length - hub.live.computers.length;
  if (people === 0 && !(await seatAGuest())) return;
  const wanted = Math.max(game.trial_players, people);
  const answer = (await fill(wanted)) && (await request("games"));
  if (!answer) return;
  // The stream that tells who is seated can lag behind the reply.
  while (hub.live.seating.length !== wanted) await new Promise((resolve) => setTimeout(resolve, 50));
  start(game, answer.games.find(({ name }) => name === game.name).offers[0].options);
}

function trials() {
  const { seating, computers } = hub.live;
  const trial = (game) => button(label("virtual.try", { game: game.title }), () => tryGame(game), "main");
  const triable = games().filter((game) => game.trial_players > 0);
  return html`<div class="stack">
    ${note(label("virtual.how"))} ${row(triable.map(trial))}
    ${row(
      when(emptySeats().length > 0, () => button(label("virtual.add"), () => fill(seating.length + 1), "quiet")),
      when(computers.length > 0, () => button(label("virtual.remove"), () => fill(seating.length - 1), "quiet")),
    )}
  </div>`;
}

function tray() {
  const { due, paused, headline } = hub.live.table;
  const isOurs = allowed("throw") && !hub.live.computers.includes(due.seat);
  const { name } = due;
  const doing = isOurs ? label("virtual.throw_for", { name }) : label("virtual.throwing", { name });
  const throwDice = () => request("virtual", { type: "throw" });
  return html`<div class="photo tray">
      <hub-picture path="camera" every="70" alt=${label("virtual.tray")}></hub-picture>
    </div>
    <button type="button" class="main wide" aria-disabled=${!isOurs} @click=${throwDice}>
      ${paused ? headline : doing}
    </button>`;
}

function seatConsole(view) {
  const { seat } = view;
  const name = sitterAt(seat)?.label ?? label("virtual.empty_seat", { seat });
  return html`<div class="console" role="group" aria-label=${label("virtual.seat", { seat })}>
    <div class="mine-head"><h3><bdi>${name}</bdi></h3>${lamp(view.light)}</div>
    ${when(view.secrets.length > 0, () => note(view.secrets.join(" ")))}
    ${controls(view, (press) => request("virtual", { type: "press", seat, ...press }))}
  </div>`;
}

export function virtualPanel() {
  if (!hub.virtual) return nothing;
  const { table, computers, has } = hub.live;
  const isBetween = allowed("start");
  const taken = hub.virtual.seats.filter(({ seat }) => sitterAt(seat));
  const people = taken.filter(({ seat }) => !computers.includes(seat));
  const inFront = !isBetween && !table.due && people.length <= MOST_IN_FRONT ? people : [];
  const spare = hub.virtual.seats.filter(({ seat }) => seat === emptySeats()[0]);
  const others = [...taken.filter((view) => !inFront.includes(view)), ...spare];
  return card(
    isBetween ? label("virtual.try_now") : label("virtual.title"),
    when(isBetween, trials),
    when(has.rendered_tray && table.due, tray),
    inFront.map(seatConsole),
    fold(label("virtual.all_seats"), html`<div class="consoles">${others.map(seatConsole)}</div>`),
  );
}
