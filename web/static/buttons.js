// A seat's light, buttons and menu, for a phone and for the virtual table. `send` takes a press to the hub.

import { label } from "./labels.js";
import { fold, html, note, when } from "./parts.js";

const HOLD_MS = 1500;
const LIGHTS = { on: label("seat.on"), off: label("seat.off"), blink: label("seat.blink") };

// There is one finger on one button at a time, and the page may be redrawn under it.
let holdTimer;
let wasHeld = false;

export function lamp(light) {
  return html`<div class="lamp ${light}" role="status"><i></i>${LIGHTS[light]}</div>`;
}

function letGo() {
  clearTimeout(holdTimer);
}

/** Held for a second and a half, it pauses or undoes, as at a wired seat. */
function seatButton(name, word, does, send) {
  function hold() {
    wasHeld = true;
    send({ button: name, hold: true });
  }
  function goDown() {
    letGo();
    wasHeld = false;
    holdTimer = setTimeout(hold, HOLD_MS);
  }
  function tap() {
    if (!wasHeld) send({ button: name });
    wasHeld = false;
  }
  return html`<button
    type="button"
    class="press ${name}"
    @click=${tap}
    @pointerdown=${goDown}
    @pointerup=${letGo}
    @pointerleave=${letGo}
    @pointercancel=${letGo}
    @contextmenu=${(event) => event.preventDefault()}
  ><b>${word}</b> <span>${does}</span></button>`;
}

function choices(menu, send) {
  const choice = (one) =>
    html`<button type="button" class="pick" aria-pressed=${one.is_chosen} @click=${() => send({ choice: one.id })}>
      ${one.is_chosen ? "✓ " : ""}${one.label}
    </button>`;
  return html`<div class="picker">${menu.choices.map(choice)}</div>`;
}

export function controls({ buttons, menu }, send) {
  if (menu?.replaces_buttons) return html`${note(menu.title)}${choices(menu, send)}`;
  const [yes, no] = buttons;
  return html`<div class="presses">
      ${seatButton("yes", label("seat.yes"), yes, send)} ${seatButton("no", label("seat.no"), no, send)}
    </div>
    ${when(menu, () => fold(menu.title, choices(menu, send)))}`;
}
