// The table, drawn as a ring of seats round a message.

import { animal, drawing, FEW, portraits } from "./drawings.js";
import { hub } from "./hub.js";
import { label } from "./labels.js";
import { die, fitted, html, range, tag, when } from "./parts.js";

const MOST_ICONS = 7;
const LONG_HEADLINE = 30;
const CROWD = 8;
const wide = matchMedia("(min-width: 900px)");

export function tally({ icon, number, words }) {
  const icons = range(1, Math.min(Math.max(number, 1), MOST_ICONS)).map(() => html`<i></i>`);
  const picture = icon === "star" ? html`<span class="star">★</span>` : icons;
  const digits = number.toLocaleString(document.documentElement.lang);
  return html`<span class="tally of-${icon}" role="img" aria-label=${words}>${picture}<b>${digits}</b></span>`;
}

function numbered(seat) {
  if (hub.live.away.includes(seat)) return html`<b class="away">${label("table.away")}</b>`;
  if (hub.live.phones.includes(seat)) return `${seat} · ${label("table.phone")}`;
  if (hub.live.computers.includes(seat)) return `${seat} · ${label("table.computer")}`;
  return seat;
}

function seat(player) {
  const hue = `--hue: ${player.seat * 67 + 300}`;
  return html`<div class="seat ${player.mark}" role="listitem" data-seat=${player.seat} .style=${hue}>
    ${when(player.badge, () => html`<div class="badge">${player.badge}</div>`)}
    <div class="number">${animal(player.animal)}${numbered(player.seat)}</div>
    <bdi class="name" .style=${fitted(player.name)} title=${player.name}>${player.name}</bdi>
    ${when(player.tag, () => tag(player.tag))}
    ${when(player.tallies.length > 0, () => html`<div class="holdings">${player.tallies.map(tally)}</div>`)}
  </div>`;
}

/** How many sit at the top, right, bottom and left. */
function sides(players) {
  const longestEnd = wide.matches ? 5 : 4;
  const fewestForSides = wide.matches ? 5 : 7;
  const atEachEnd = players > 12 ? longestEnd : 3;
  const side = players < fewestForSides ? 0 : Math.max(1, Math.ceil((players - 2 * atEachEnd) / 2));
  const top = Math.ceil((players - 2 * side) / 2);
  return [top, side, players - 2 * side - top, side];
}

function thrown({ name, faces, telling, dropped }) {
  return html`<div class="thrown">
    <span>${label("table.threw", { name })}</span>
    <div class="faces">${faces.map((face) => die(face, telling.includes(face)))}${when(dropped.length > 0, () => drawing("box"))}</div>
  </div>`;
}

function centre(table) {
  const isFew = table.scene?.portraits.length > 0 && table.scene.portraits.length <= FEW;
  return html`<div class="centre ${isFew ? "beside" : ""}"><div class="message">
    ${when(table.scene, () => drawing(table.scene.picture))}
    <p class="above">${table.above}</p>
    <h2 class="headline ${table.headline.length > LONG_HEADLINE ? "long" : ""}" .style=${fitted(table.headline)}>${table.headline}</h2>
    ${when(table.below, () => html`<p class="below">${table.below}</p>`)}
    <p class="clock" role="timer"></p></div>
    ${when(table.scene, () => portraits(table.scene))}
    ${when(table.last && !table.is_over, () => thrown(table.last))}
  </div>`;
}

export function ring() {
  const { table } = hub.live;
  const seats = table.players.map(seat);
  const sizes = sides(seats.length);
  const groups = sizes.map((size, at) =>
    when(size > 0, () => html`<div class="side side-${at}" role="list">${seats.splice(0, size)}</div>`),
  );
  const crowded = table.players.length > CROWD ? "crowded" : "";
  const round = sizes[1] > 0 ? "round" : "";
  return html`<div class="ring ${crowded} ${round}" data-scene=${table.scene?.picture ?? ""}>
    <div class="felt"></div>
    ${centre(table)} ${groups}
  </div>`;
}

function clockText(clock) {
  const left = clock.left ?? clock.ends - hub.skew - performance.now() / 1000;
  const seconds = Math.max(0, Math.ceil(Math.min(clock.of, left)));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function drawClock() {
  for (const element of document.querySelectorAll(".clock")) {
    element.textContent = hub.live.clock ? clockText(hub.live.clock) : "";
  }
}

setInterval(drawClock, 250);
