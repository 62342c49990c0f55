// This phone as a seat. It looks the same, and asks the same taps, whatever its player's secrets.

import { controls, lamp } from "./buttons.js";
import { allowed, connect, hub, isBetweenGames, keep, redraw, request, seatCode } from "./hub.js";
import { label } from "./labels.js";
import { closing, openDialog } from "./overlays.js";
import { button, card, field, fold, form, html, nameInput, note, nothing, row, submitButton, when } from "./parts.js";

const PEEK_MS = 3000;
let isPeeking = false;
let peekTimer;

function setPeeking(peeking) {
  clearTimeout(peekTimer);
  isPeeking = peeking;
  if (peeking) peekTimer = setTimeout(() => setPeeking(false), PEEK_MS);
  redraw();
}

function showCode() {
  const inFours = seatCode().replace(/(.{4})(?=.)/g, "$1-");
  openDialog(label("seat.your_code"), html`<p class="code">${inFours}</p>`, note(label("seat.code_use")));
}

export function seatPanel() {
  const { seat: view, live } = hub;
  if (view?.waiting) return card(label("seat.asking"), note(label("seat.asking_how")));
  if (view?.has_left) return card(label("seat.title"), note(label("seat.left")));
  const me = view && live.seating.find(({ seat }) => seat === view.seat);
  if (!me) return nothing;
  const player = live.table.players.find(({ seat }) => seat === view.seat);
  const isSilenced = player?.mark === "out" && view.buttons.every((does) => !does);
  if (!isBetweenGames() && isSilenced) return card(me.label, note(label("seat.out")));
  const peek = when(view.secrets.length > 0, () => button(label("seat.peek"), () => setPeeking(true), "quiet"));
  return html`<section class="card mine" aria-label=${label("seat.title")}>
    <div class="mine-head"><h2><bdi>${me.label}</bdi></h2>${lamp(view.light)}</div>
    ${controls(view, (press) => request("seat", press))}
    ${row(peek, button(label("seat.code"), showCode, "quiet"))}
    <p class="peek" role="status">${when(isPeeking, () => view.secrets.join(" "))}</p>
  </section>`;
}

function takeCode({ code }) {
  keep("token", code.trim());
  connect();
  return true;
}

async function claim(wish) {
  const given = await request("seats", wish);
  return given && takeCode({ code: given.token });
}

export function codeForm() {
  return form(closing(takeCode), field(label("seat.code"), nameInput("code")), submitButton(label("seat.back")));
}

function sitForm() {
  return form(claim, field(label("seat.your_name"), nameInput("name")), submitButton(label("seat.sit"), "main"));
}

function waysBack() {
  const people = hub.live.seating.filter(({ seat }) => !hub.live.computers.includes(seat));
  const take = (one) => button(`${one.seat}. ${one.label}`, () => claim({ seat: one.seat }));
  return [when(people.length > 0, () => html`<div class="picker">${people.map(take)}</div>`), codeForm()];
}

export function sitPanel() {
  if (!hub.hasKey || (hub.seat && !hub.seat.has_left)) return nothing;
  const title = label("seat.play_here");
  if (allowed("sit")) return card(title, sitForm(), fold(label("seat.already"), waysBack()));
  const ways = [when(allowed("join"), sitForm), note(label("seat.which")), waysBack()];
  return html`<section class="card">${fold(title, ways)}</section>`;
}
