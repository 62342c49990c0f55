// The first screen: how do you want to play?

import { chooseCamera } from "./cameras.js";
import { drawing } from "./drawings.js";
import { hub, redraw, remembered, request } from "./hub.js";
import { label } from "./labels.js";
import { die, html, when } from "./parts.js";
import { offerVoice } from "./voice.js";

/** One of "alone", "camera", "by_hand" and "party"; or null if nobody has been asked, and "" while they are. */
export let way = remembered("way") || null;

export function askAgain() {
  way = "";
  remembered("way", "");
  redraw();
}

export function isAsking() {
  return way === "" || (way === null && hub.live.seating.length === 0);
}

/** The computer players go, and so does the guest whom a trial seated. */
async function endTrials() {
  const guest = hub.live.seating.find(({ name }) => name === label("virtual.guest"));
  await request("virtual", { type: "fill", players: 0 });
  if (guest) await request("actions", { type: "stand", seat: guest.seat });
}

function take(chosen) {
  const { camera, has } = hub.live;
  way = chosen;
  remembered("way", chosen);
  offerVoice();
  if (chosen === "alone" && !has.own_camera) chooseCamera("own");
  if (chosen === "camera" && camera !== "phone") chooseCamera(has.own_camera ? "own" : "phone");
  if (chosen !== "alone" && hub.live.computers.length > 0) endTrials();
  if (chosen === "by_hand") chooseCamera("none");
  redraw();
}

function choice(name, picture, title, about) {
  return html`<button type="button" class="way" @click=${() => take(name)}>
    <span class="way-picture" aria-hidden="true">${picture}</span><b>${title}</b><span>${about}</span>
  </button>`;
}

export function waysPanel() {
  const alone = () =>
    choice("alone", html`<img src="/static/icon.svg" alt="">`, label("way.alone"), label("way.alone_about"));
  return html`<section class="ways">
    <h2>${label("way.title")}</h2>
    ${when(hub.live.has.computers, alone)}
    ${choice("camera", html`<span class="framed">${die(6)}</span>`, label("way.camera"), label("way.camera_about"))}
    ${choice("by_hand", die(1), label("way.by_hand"), label("way.by_hand_about"))}
    ${choice("party", drawing("night"), label("way.party"), label("way.party_about"))}
  </section>`;
}
