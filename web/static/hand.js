// A player's dice: tap some, and then one of two buttons. The hub lists every selection that will do.

import { act, hub, isHost, press, redraw } from "./hub.js";
import { die, html, nothing } from "./parts.js";

// Which of the loose dice are selected, and the hand that they belong to.
let selected = { handKey: null, places: new Set() };

function placesOf(faces, loose) {
  const places = new Set();
  for (const face of faces) places.add(loose.findIndex((one, at) => one === face && !places.has(at)));
  return places;
}

function selectedIn({ loose, selections }) {
  const { faces } = selections[0];
  const handKey = JSON.stringify([hub.live.game_number, hub.live.table.last?.number, loose, faces]);
  if (selected.handKey !== handKey) selected = { handKey, places: placesOf(faces, loose) };
  return selected.places;
}

/** Dice that make no selection leave the buttons in their places, doing nothing. */
function selectionOf({ loose, selections, otherwise }, places) {
  const faces = loose.filter((_, at) => places.has(at)).sort();
  const found = selections.find((selection) => selection.faces.join() === faces.join());
  return found ?? { words: otherwise, buttons: selections[0].buttons.map(() => ({ label: "–" })) };
}

function looseDie(face, at, places) {
  function toggle() {
    if (!places.delete(at)) places.add(at);
    redraw();
  }
  return html`<button type="button" class="face" aria-pressed=${places.has(at)} @click=${toggle}>
    ${die(face, places.has(at))}
  </button>`;
}

function heldDie(face) {
  return html`<span class="held ${face ? "kept" : ""}">${face ? die(face) : html`<span class="unthrown"></span>`}</span>`;
}

function handButton({ label: text, action, choice }, at) {
  if (!action) return html`<p class="idle">${text}</p>`;
  const send = () => (isHost() ? act(action) : press({ choice, occasion: hub.live.occasion }));
  return html`<button type="button" class=${at === 0 ? "main" : "second"} @click=${send}>${text}</button>`;
}

/** Only that player's own phone, and a host, may tap it. */
export function isHandOurs() {
  const { hand, paused } = hub.live.table;
  if (!hand || paused || hub.live.computers.includes(hand.seat)) return false;
  return isHost() || hub.seat?.seat === hand.seat;
}

function shownHand({ name, held, loose, selections }) {
  const places = placesOf(selections[0].faces, loose);
  const shown = loose.map((face, at) => html`<span class="held">${die(face, places.has(at))}</span>`);
  return html`<section class="card hand" aria-label=${name}>
    <div class="hand-dice">${held.map(heldDie)}${shown}</div>
  </section>`;
}

export function handPanel() {
  const { hand } = hub.live.table;
  if (!hand) return nothing;
  if (!isHandOurs()) return shownHand(hand);
  const places = selectedIn(hand);
  const { words, buttons } = selectionOf(hand, places);
  return html`<section class="card now hand" aria-label=${hand.name}>
    <p class="hand-words" role="status">${words}</p>
    <div class="hand-dice">${hand.held.map(heldDie)}${hand.loose.map((face, at) => looseDie(face, at, places))}</div>
    <div class="hand-buttons">${buttons.map(handButton)}</div>
  </section>`;
}
