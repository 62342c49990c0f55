// Inviting guests, and getting in with no invitation.

import { asker, connect, hub, isHost, keep, request } from "./hub.js";
import { label } from "./labels.js";
import { closeDialog, closing, openDialog, toast } from "./overlays.js";
import { button, card, field, form, html, note, submitButton, when } from "./parts.js";
import { codeForm } from "./sitting.js";

const ASK_AGAIN_MS = 1000;
const askForInvitation = asker();

export function invitationCode({ qr }) {
  return html`<img class="qr" src=${qr} alt=${label("invite.code")}>`;
}

function showingSwitch() {
  const isShown = Boolean(hub.live.invitation);
  const text = isShown ? label("invite.hide") : label("invite.show");
  return button(text, () => closing(request)("show-invitation", { is_shown: !isShown }));
}

function invitation(given) {
  const link = html`<input type="text" readonly .value=${given.link} @focus=${({ target }) => target.select()}>`;
  return [
    note(label("invite.guests")),
    invitationCode(given),
    field(label("invite.link"), link),
    note(label("invite.watchers"), html` <b>${given.address}</b>`),
    when(isHost(), showingSwitch),
    when(isHost(), () => html`<a class="button" href="/cards/table" target="_blank">${label("care.card")}</a>`),
  ];
}

export async function openInvitation() {
  const given = await request("invitation");
  if (given) openDialog(label("menu.invite"), invitation(given));
}

export function invitationPanel() {
  const given = askForInvitation("invitation", hub.live.address);
  return card(
    label("menu.invite"),
    when(given, () => invitation(given)),
  );
}

function takeKey({ key }) {
  keep("key", key.trim().replace(/.*#(key|guest)=/, ""));
  connect();
  return true;
}

async function askToHost() {
  const asked = await request("hosts", {});
  if (!asked) return;
  openDialog(label("join.ask"), html`<p class="code">${asked.number}</p>`, note(label("join.ask_how")));
  let answer = { outcome: "waiting" };
  while (answer?.outcome === "waiting") {
    await new Promise((resolve) => setTimeout(resolve, ASK_AGAIN_MS));
    answer = await request(`hosts/${asked.ticket}`);
  }
  closeDialog();
  if (answer?.key) takeKey(answer);
  else toast(label("join.not_granted"));
}

export function openJoining() {
  const input = html`<input type="text" name="key" autocomplete="off" autocapitalize="off">`;
  const hasWiredSeats = hub.live.wired.length > 0;
  openDialog(
    label("join.title"),
    note(label("join.how")),
    when(hasWiredSeats, () => button(label("join.ask"), askToHost, "main")),
    form(closing(takeKey), field(label("join.key"), input), submitButton(label("menu.join"))),
    when(!hub.seat, codeForm),
  );
}
