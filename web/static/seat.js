// This phone as a seat. It looks the same, and asks the same taps, whatever its player's secrets.

import { controls, lamp } from "./buttons.js";
import { hub, isBetweenGames, mySeat, press, redraw, request, seatCode } from "./hub.js";
import { label } from "./labels.js";
import { closing, openDialog } from "./overlays.js";
import { button, card, field, form, html, nameInput, note, nothing, row, submitButton, when } from "./parts.js";

const PEEK_MS = 4000;
let isPeeking = false;
let peekTimer;

function setPeeking(peeking) {
  clearTimeout(peekTimer);
  isPeeking = peeking;
  if (peeking) peekTimer = setTimeout(() => setPeeking(false), PEEK_MS);
  redraw();
}

export function showCode() {
  const inFours = seatCode().replace(/(.{4})(?=.)/g, "$1-");
  openDialog(label("seat.your_code"), html`<p class="code">${inFours}</p>`, note(label("seat.code_use")));
}

function openRenaming() {
  const rename = closing((typed) => request("seat/name", typed));
  const name = field(label("seat.your_name"), nameInput("name", mySeat().name));
  openDialog(label("lobby.rename"), form(rename, name, submitButton(label("lobby.rename"), "main")));
}

/** Every role's picture is in one file, so that no request tells which is wanted. */
function roleCard({ card: role, secrets }) {
  const picture = () =>
    html`<svg viewBox="-60 -70 120 130" aria-hidden="true"><use href="/static/roles.svg#${role.picture}"></use></svg>`;
  const [own, ...others] = secrets.map((secret) => html`<p>${secret} </p>`);
  return html`${when(role, picture)}<div>${own}${when(role, () => note(role.about))}${others}</div>`;
}

/** It lies over the top of the screen, so that no button moves. */
function peek(view) {
  return html`${button(label("seat.peek"), () => setPeeking(!isPeeking), "peeker")}
    <div class="peek" role="status">${when(isPeeking, () => roleCard(view))}</div>`;
}

/** What holding YES or NO would do, as buttons of their own. */
export function holdButtons() {
  const hold = ({ button: name, label: text }) =>
    button(text, () => closing(press)({ button: name, hold: true }), "main wide");
  return (hub.seat?.holds ?? []).map(hold);
}

export function seatHead() {
  const view = hub.seat;
  return html`<div class="mine-head">
    <h2><bdi>${mySeat().label}</bdi></h2>
    ${when(view.secrets.length > 0, () => peek(view))}
    ${isBetweenGames() ? button(label("lobby.rename"), openRenaming, "quiet") : lamp(view.light)}
  </div>`;
}

export function seatPanel() {
  const { seat: view, live } = hub;
  const player = live.table.players.find(({ seat }) => seat === view.seat);
  const hasNothingToDo = view.buttons.every((does) => !does);
  if (!isBetweenGames() && player?.mark === "out" && hasNothingToDo) {
    return card(mySeat().label, note(label("seat.out")));
  }
  const isWaiting = isBetweenGames() && !view.buttons[0];
  return html`<section class="card mine" aria-label=${label("seat.title")}>
    ${seatHead()} ${isWaiting ? note(label("seat.seated")) : controls(view, press)}
  </section>`;
}

/** It fills the screen, and its buttons are not where YES and NO were. */
export function handover() {
  const view = hub.seat;
  if (!view?.is_asked_for) return nothing;
  const answer = (text, name, kind) =>
    html`<button type="button" class=${kind} ?disabled=${!view.is_ready}
      @click=${() => press({ button: name, occasion: view.occasion })}>${text}</button>`;
  return html`<section class="handover" role="alertdialog" aria-label=${label("seat.asked_for")}>
    ${row(answer(label("seat.give"), "yes", "danger"))}
    <h2>${label("seat.asked_for")}</h2>
    <p>${label("seat.asked_for_how")}</p>
    ${answer(label("seat.keep"), "no", "main wide")}
  </section>`;
}
