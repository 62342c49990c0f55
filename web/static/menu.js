// The menu along the top, and the dialogs that only it opens.

import { openCamera } from "./camera.js";
import { connect, hub, keep, request } from "./hub.js";
import { label } from "./labels.js";
import { closing, openDialog } from "./overlays.js";
import { button, field, form, html, note, submitButton, when } from "./parts.js";
import { openPast } from "./recap.js";
import { codeForm } from "./seat.js";
import { openSound } from "./sound.js";
import { isVoice, toggleVoice } from "./voice.js";

async function openInvitation() {
  const invitation = await request("invitation");
  if (!invitation) return;
  openDialog(
    label("menu.invite"),
    html`<img class="qr" src=${invitation.qr} alt=${label("invite.code")}>`,
    note(label("invite.guests")),
    note(label("invite.watchers"), html` <b>${invitation.address}</b>`),
  );
}

function takeKey({ key }) {
  keep("key", key.trim().replace(/.*#key=/, ""));
  connect();
  return true;
}

function openKeyForm() {
  const input = html`<input type="text" name="key" autocomplete="off" autocapitalize="off">`;
  openDialog(
    label("join.title"),
    note(label("join.how")),
    form(closing(takeKey), field(label("join.key"), input), submitButton(label("menu.join"), "main")),
    when(!hub.seat, codeForm),
  );
}

async function openRules() {
  const answer = await request("cards");
  const link = ({ game, title }) => html`<a class="button" href="/cards/${game}" target="_blank">${title}</a>`;
  const seats = { game: "seats", title: label("menu.seat_cards") };
  if (answer) openDialog(label("menu.cards"), [...answer.cards, seats].map(link));
}

function voiceLabel() {
  if (isVoice()) return label("menu.voice_here");
  const isSilent = !hub.live.has.speaker && !hub.live.voice.is_there;
  return isSilent ? label("menu.voice_off") : label("menu.voice");
}

function keyHoldersMenu() {
  return [
    button(label("menu.invite"), openInvitation, "quiet"),
    html`<button type="button" class="quiet" aria-pressed=${isVoice()} @click=${toggleVoice}>${voiceLabel()}</button>`,
    button(label("menu.sound"), () => openSound(hub.live.volume), "quiet"),
    when(hub.live.tray, () => button(label("menu.camera"), openCamera, "quiet")),
  ];
}

export function menu() {
  return [
    hub.hasKey ? keyHoldersMenu() : button(label("menu.join"), openKeyForm, "quiet"),
    button(label("menu.rules"), openRules, "quiet"),
    html`<button type="button" class="quiet" aria-label=${label("recap.past")} @click=${openPast}>
      ${label("menu.past")}
    </button>`,
  ];
}
