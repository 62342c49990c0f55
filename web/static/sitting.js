// Taking a seat with this phone, or getting one back.

import { connect, hub, isBetweenGames, keep, request, seatCode, sittersWithNoButtons } from "./hub.js";
import { label } from "./labels.js";
import { closing, confirmFirst, openDialog } from "./overlays.js";
import { button, card, field, fold, form, html, nameInput, note, submitButton, when } from "./parts.js";

function take(given) {
  if (given) keep("token", given.token);
  connect();
  return given;
}

/** The code is changed as it is used, so the other browser loses the seat. */
async function moveHere({ code }) {
  const before = seatCode();
  keep("token", code.trim());
  const given = await request("seat/move", {});
  if (!given) keep("token", before);
  return take(given);
}

export async function claim(wish) {
  return take(await request("seats", wish));
}

export function codeForm() {
  return form(closing(moveHere), field(label("seat.code"), nameInput("code")), submitButton(label("seat.back")));
}

/** A name that is on a phone already may be this player's own, on one that has died. */
function sitDown({ name }) {
  const isTheirs = (one) => one.label.localeCompare(name.trim(), undefined, { sensitivity: "base" }) === 0;
  const holder = hub.live.seating.find((one) => isTheirs(one) && hub.live.phones.includes(one.seat));
  if (!holder) return claim({ name });
  const ask = () => claim({ seat: holder.seat });
  return confirmFirst(label("seat.name_taken", { name: holder.label }), label("seat.thats_me"), ask)();
}

function sitForm() {
  return form(sitDown, field(label("seat.your_name"), nameInput("name")), submitButton(label("seat.sit"), "main"));
}

function waysBack() {
  const people = hub.live.seating.filter(({ seat }) => !hub.live.computers.includes(seat));
  const own = (one) => button(`${one.seat}. ${one.label}`, () => closing(claim)({ seat: one.seat }));
  const picker = () => [note(label("seat.which")), html`<div class="picker">${people.map(own)}</div>`];
  return [when(people.length > 0, picker), codeForm()];
}

function maySit() {
  return isBetweenGames() || hub.live.table.actions.includes("join");
}

function waysIn() {
  return maySit() ? [sitForm(), fold(label("seat.already"), waysBack())] : waysBack();
}

export function sitPanel() {
  if (hub.seat?.waiting) return card(label("seat.asking"), note(label("seat.asking_how")));
  return card(
    label("seat.play_here"),
    when(hub.seat?.has_left, () => note(label("seat.left"))),
    waysIn(),
  );
}

/** A move that is made only at a seat is wanted from a player who has no phone or buttons. */
export function seatlessPanel() {
  const { table } = hub.live;
  const mover = table.players.find(({ mark }) => mark === "active");
  const isSeatless = sittersWithNoButtons().some(({ seat }) => seat === mover?.seat);
  const isAtASeat = !(table.due || table.hand || table.scene || table.paused || hub.virtual);
  const play = () => button(mover.name, () => claim({ seat: mover.seat }), "main wide");
  return when(isSeatless && isAtASeat && !hub.seat, () => card(label("seat.play_here"), play()));
}

export function openSitting() {
  openDialog(label("seat.play_here"), waysBack());
}
