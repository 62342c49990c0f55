// Draw the page from what the hub last sent.

import { openCamera } from "./camera.js";
import { button, closing, field, form, h, note, openDialog, region } from "./dom.js";
import { drawHost } from "./host.js";
import { connect, follow, hub, keep, request } from "./hub.js";
import { drawLobby } from "./lobby.js";
import { drawRecap, openPast } from "./recap.js";
import { drawRing } from "./ring.js";
import { codeForm, drawSeat, drawSit } from "./seat.js";
import { drawThrows } from "./throws.js";
import { drawVirtual } from "./virtual.js";
import { isVoice, speakCaptions, toggleVoice } from "./voice.js";

async function openInvitation() {
  const invitation = await request("invitation");
  if (!invitation) return;
  openDialog(
    "Invite",
    h("img.qr", { src: invitation.qr, alt: "QR code of this table" }),
    note("Guests on this Wi-Fi scan it to sit down and to run the table."),
    note("To watch only, as on a TV: ", h("b", {}, invitation.address)),
  );
}

function openKeyForm() {
  const useKey = ({ key }) => {
    keep("key", key.trim().replace(/.*#key=/, ""));
    connect();
    return true;
  };
  openDialog(
    "Join the table",
    note("Scan the QR code that the hub printed, or that a player's page shows under Invite. Or type the table key."),
    form(closing(useKey), field("Table key", h("input", { type: "text", name: "key", autocomplete: "off", autocapitalize: "off" })), h("button.main", {}, "Join")),
    !hub.seat && codeForm(),
  );
}

function openRules() {
  const link = (game, title) => h("a.button", { href: `/cards/${game}`, target: "_blank" }, title);
  openDialog("Rule cards to print", link("dice", "Mafia Dice"), link("mafia", "Mafia"));
}

function drawMenu() {
  const { tray, has, voice } = hub.live;
  const silent = !has.speaker && !voice;
  region("menu", [hub.hasKey, Boolean(tray), isVoice(), silent], () => [
    hub.hasKey ? button("Invite", openInvitation, "quiet") : button("Join", openKeyForm, "quiet"),
    hub.hasKey && button(isVoice() ? "Voice: here" : silent ? "Voice: off" : "Voice", toggleVoice, "quiet", { "aria-pressed": String(isVoice()), "data-name": "voice" }),
    hub.hasKey && tray && button("Camera", openCamera, "quiet"),
    button("Rules", openRules, "quiet"),
    button("Past", openPast, "quiet", { "aria-label": "Past games" }),
  ]);
}

function drawCaptions() {
  const texts = hub.live.captions.map(({ text }) => text);
  region("said", texts, () => h("p", {}, texts.at(-2)));
  region("saying", hub.live.captions.at(-1) ?? null, () => texts.at(-1));
}

function draw() {
  document.getElementById("offline").hidden = hub.online;
  if (!hub.live) return;
  document.documentElement.classList.toggle("night", Boolean(hub.live.state.dark));
  document.documentElement.classList.toggle("between", hub.live.state.actions.includes("start"));
  for (const part of [drawMenu, drawRing, drawCaptions, drawSeat, drawSit, drawVirtual, drawThrows, drawHost, drawRecap, speakCaptions]) part();
  drawLobby(draw);
  document.documentElement.classList.toggle("watching", !document.querySelector("main .card"));
}

follow(draw, isVoice);
