// A seat's light, buttons and menu, for a phone and for the virtual table. `send` takes a press to the hub.

import { label } from "./labels.js";
import { closing, openDialog } from "./overlays.js";
import { button, fitted, html, note, when } from "./parts.js";

const HOLD_MS = 1500;
const MANY_CHOICES = 10;
const LIGHTS = { on: label("seat.on"), off: label("seat.off"), blink: label("seat.blink") };

// There is one finger on one button at a time, and the page may be redrawn under it.
let holdTimer;
let wasHeld = false;
let occasionUnderFinger;

export function lamp(light) {
  return html`<div class="lamp ${light}" role="status"><i></i><span>${LIGHTS[light]}</span></div>`;
}

function letGo() {
  clearTimeout(holdTimer);
}

// On the window, since the button may be gone by then.
addEventListener("pointerup", letGo);
addEventListener("pointercancel", letGo);

/** Held for a second and a half, it pauses or undoes, as at a wired seat. A slow vote is still a vote. */
function seatButton(name, word, does, { occasion, is_ready: isReady, is_secret: isSecret }, send) {
  function hold() {
    wasHeld = true;
    send({ button: name, hold: true });
  }
  function goDown() {
    letGo();
    wasHeld = false;
    occasionUnderFinger = occasion;
    if (!isSecret) holdTimer = setTimeout(hold, HOLD_MS);
  }
  function tap() {
    if (!wasHeld) send({ button: name, occasion: occasionUnderFinger ?? occasion });
    wasHeld = false;
    occasionUnderFinger = undefined;
  }
  return html`<button
    type="button"
    class="press ${name}"
    aria-disabled=${!isReady}
    @click=${tap}
    @pointerdown=${goDown}
    @pointerleave=${letGo}
    @contextmenu=${(event) => event.preventDefault()}
  ><b>${word}</b> <span>${does.toLowerCase() === word.toLowerCase() ? "" : does}</span></button>`;
}

function choices({ menu, occasion }, send) {
  const choice = (one) =>
    html`<button type="button" class="pick" aria-pressed=${one.is_chosen} @click=${() => send({ choice: one.id, occasion })}>
      <bdi .style=${fitted(one.label)}>${one.label}</bdi>
    </button>`;
  return html`<div class="picker ${menu.choices.length > MANY_CHOICES ? "many" : ""}">${menu.choices.map(choice)}</div>`;
}

export function controls(view, send) {
  const { asks, buttons, menu } = view;
  if (menu?.replaces_buttons) return html`${note(menu.title)}${choices(view, send)}`;
  const [yes, no] = buttons;
  return html`<p class="asks">${asks}</p>
    <div class="presses">
      ${seatButton("yes", label("seat.yes"), yes, view, send)} ${seatButton("no", label("seat.no"), no, view, send)}
    </div>
    ${when(menu, () => button(menu.title, () => openDialog(menu.title, choices(view, closing(send))), "wide"))}`;
}
