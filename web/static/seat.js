// This phone as a seat. It looks the same, and asks the same taps, whatever its player's secrets.

import { controls, lamp } from "./buttons.js";
import { animal, drawing, rolePicture } from "./drawings.js";
import { hub, isBetweenGames, mySeat, press, redraw, request, seatCode } from "./hub.js";
import { label } from "./labels.js";
import { closing, openDialog } from "./overlays.js";
import { button, field, form, html, nameInput, note, nothing, row, submitButton, when } from "./parts.js";

const PEEK_MS = 6000;
let isPeeking = false;
let peekTimer;
let skyShown;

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

function roleCard({ card: role, secrets }) {
  const [own, ...others] = secrets.map((secret) => html`<p>${secret} </p>`);
  const picture = when(role, () => rolePicture(role.picture));
  return html`${picture}<div>${own}${when(role, () => note(role.about))}${others}</div>`;
}

/** It lies over the top of the screen, so that no button moves. */
function peek(view) {
  return html`${button(label("seat.peek"), () => setPeeking(!isPeeking), "peeker")}
    <div class="peek above-all" role="status">${when(isPeeking, () => roleCard(view))}</div>`;
}

/** While the buttons have nothing to do, the card lies in their place. */
function faceDown(view) {
  return html`<div class="dealt">
    <button type="button" @click=${() => setPeeking(!isPeeking)}>${drawing("back")}${label("seat.peek")}</button>
    <div class="peek" role="status">${when(isPeeking, () => roleCard(view))}</div>
  </div>`;
}

/** What holding YES or NO would do, as buttons of their own. */
export function holdButtons() {
  const hold = ({ button: name, label: text }) =>
    button(text, () => closing(press)({ button: name, hold: true }), "main wide");
  return (hub.seat?.holds ?? []).map(hold);
}

function seatHead(isOut, ...controlsBeside) {
  const { animal: number, label: name } = mySeat();
  const standing = when(!isBetweenGames() && !isOut, () => html`<small>${label("seat.is_in")}</small>`);
  return html`<div class="mine-head">
    <span class="frame ${isOut ? "out" : ""}">${animal(number)}</span>
    <h2><bdi>${name}</bdi> ${standing}</h2>
    ${controlsBeside}
  </div>`;
}

function seatContents(view, isOut) {
  const hasButtons = view.buttons.some(Boolean);
  if (isBetweenGames()) {
    const head = seatHead(false, button(label("lobby.rename"), openRenaming, "quiet"));
    return [head, view.buttons[0] ? controls(view, press) : note(label("seat.seated"))];
  }
  if (isOut) {
    const sign = html`<p class="out-sign">${hub.live.table.scene ? label("seat.out") : label("seat.not_in")}</p>`;
    if (hasButtons && (view.menu || !view.is_spectator)) return [seatHead(true), controls(view, press)];
    const again = (text) => button(text, () => press({ button: "yes", occasion: view.occasion }), "wide");
    return [seatHead(true), sign, when(hasButtons, () => again(view.buttons[0]))];
  }
  if (view.card && !hasButtons && !view.menu) return [seatHead(false, lamp(view.light)), faceDown(view)];
  const peeker = when(view.secrets.length > 0, () => peek(view));
  return [seatHead(false, peeker, lamp(view.light)), controls(view, press)];
}

export function seatPanel() {
  const { seat: view, live } = hub;
  if (live.table.sky !== skyShown) isPeeking = false; // at dawn the screen brightens, and heads come up
  skyShown = live.table.sky;
  const player = live.table.players.find(({ seat }) => seat === view.seat);
  const contents = seatContents(view, player?.mark === "out");
  return html`<section class="card mine" aria-label=${label("seat.title")}>${contents}</section>`;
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
