// Trying the hub: computer players, a tray to throw in, and with mock seats every seat's buttons and light.

import { controls, lamp } from "./buttons.js";
import { chooseCamera } from "./cameras.js";
import { act, allowed, hub, isBetweenGames, isHost, mySeat, request, sittersWithNoButtons } from "./hub.js";
import { label } from "./labels.js";
import { emptySeats, games, sitterAt, start } from "./lobby.js";
import { button, card, fold, html, note, nothing, row, when } from "./parts.js";
import { claim } from "./sitting.js";
import { offerVoice } from "./voice.js";

const MOST_IN_FRONT = 2; // with more people than this, their seats are only on the host's screen

function fill(players) {
  return request("virtual", { type: "fill", players });
}

/** The stream that tells who is seated can lag behind a reply. */
async function until(isSo) {
  while (!isSo()) await new Promise((resolve) => setTimeout(resolve, 50));
}

async function seatAGuest() {
  const isSeated = (await fill(0)) && (await act({ type: "sit", seat: 1, name: label("virtual.guest") }));
  if (isSeated) await until(() => peopleSeated() > 0);
  return isSeated;
}

/** A role is shown only to the page that holds its seat. So this page plays one typed name, and the others stand up. */
async function takeASeat() {
  const bare = sittersWithNoButtons();
  const own = mySeat() ? null : bare.shift();
  const staying = hub.live.seating.length - bare.length;
  for (const { seat } of bare) {
    if (!(await request("actions", { type: "stand", seat }))) return false;
  }
  await until(() => hub.live.seating.length === staying);
  return !own || claim({ seat: own.seat });
}

function peopleSeated() {
  return hub.live.seating.length - hub.live.computers.length;
}

async function tryGame(game) {
  offerVoice();
  if (!hub.live.has.own_camera) await chooseCamera("own");
  if (peopleSeated() === 0 && !(await seatAGuest())) return;
  if (game.has_secrets && !hub.live.has.virtual_seats && !(await takeASeat())) return;
  const hasRoom = emptySeats().length + hub.live.computers.length > 0;
  const wanted = Math.max(game.trial_players, peopleSeated() + (hasRoom ? 1 : 0));
  const answer = (await fill(wanted)) && (await request("games"));
  if (!answer) return;
  await until(() => hub.live.seating.length === wanted);
  start(game, answer.games.find(({ name }) => name === game.name).offers[0].options);
}

export function trialsPanel() {
  const { seating, computers } = hub.live;
  const trial = (game) => button(label("virtual.try", { game: game.title }), () => tryGame(game), "main");
  const triable = games().filter((game) => game.trial_players > 0);
  return card(
    label("virtual.try_now"),
    note(label("virtual.how")),
    triable.map(trial),
    row(
      when(emptySeats().length > 0, () => button(label("virtual.add"), () => fill(seating.length + 1), "quiet")),
      when(computers.length > 0, () => button(label("virtual.remove"), () => fill(seating.length - 1), "quiet")),
    ),
  );
}

function tray() {
  const { due, hand, paused, headline, below } = hub.live.table;
  const isOurs = allowed("throw") && !hub.live.computers.includes(due.seat);
  const { name } = due ?? hand;
  const doing = isOurs ? label("virtual.throw_for", { name }) : label("virtual.throwing", { name });
  const waiting = below ? `${headline} ${below}` : headline;
  const throwDice = () => request("virtual", { type: "throw" });
  return html`<div class="photo tray">
      <hub-picture path="camera" every="70" alt=${label("virtual.tray")}></hub-picture>
    </div>
    <button type="button" class="main wide" aria-disabled=${!isOurs} @click=${throwDice}>
      ${paused || !due ? waiting : doing}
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

function people() {
  return hub.virtual.seats.filter(({ seat }) => sitterAt(seat) && !hub.live.computers.includes(seat));
}

/** The rendered tray, or else the seats of the people who are playing at this screen. */
export function virtualPanel() {
  const { table, has } = hub.live;
  if (!isHost() || isBetweenGames()) return nothing;
  if (table.due || table.hand) return when(has.rendered_tray, () => html`<section class="card">${tray()}</section>`);
  const inFront = hub.virtual && people().length <= MOST_IN_FRONT ? people() : [];
  return inFront.map((view) => html`<section class="card">${seatConsole(view)}</section>`);
}

export function consolesPanel() {
  if (!hub.virtual) return nothing;
  const seats = hub.virtual.seats.filter(({ seat }) => sitterAt(seat) || seat === emptySeats()[0]);
  const consoles = html`<div class="consoles">${seats.map(seatConsole)}</div>`;
  return html`<section class="card">${fold(label("virtual.all_seats"), consoles)}</section>`;
}
