// Choosing what watches the tray: the hub's own camera, a spare phone, or this device's.

import { openAiming } from "./camera.js";
import { Eye } from "./eye.js";
import { asker, hub, isHost, redraw, request } from "./hub.js";
import { label } from "./labels.js";
import { button, card, html, note, nothing, row, when } from "./parts.js";
import { viewfinder } from "./viewfinder.js";

const askForInvitation = asker();
const eye = new Eye(redraw);

export function isTheCamera() {
  return eye.isOn;
}

export function chooseCamera(camera) {
  if (camera !== "phone") eye.stop();
  return request("camera-choice", { camera });
}

function isSeeing() {
  return hub.live.camera !== "none" && !hub.live.notices.some(({ about }) => about === "camera");
}

function phoneCode({ qr, link, key }) {
  return [
    note(label("camera.scan")),
    html`<a href=${link} target="_blank"><img class="qr" src=${qr} alt=${label("camera.code")}></a>`,
    when(isSecureContext, () => button(label("camera.this_device"), () => eye.start(key))),
    when(eye.status, () => html`<p class="notice">${eye.status}</p>`),
  ];
}

function otherCameras() {
  const { camera, has } = hub.live;
  return row(
    when(camera === "own" || isSeeing(), () => button(label("camera.aim"), openAiming)),
    when(eye.isOn, () => button(label("eye.stop"), () => eye.stop(), "quiet")),
    when(camera !== "phone", () => button(label("camera.use_phone"), () => chooseCamera("phone"), "quiet")),
    when(camera !== "own" && has.own_camera, () => button(label("camera.use_own"), () => chooseCamera("own"), "quiet")),
    when(camera === "phone", () => button(label("camera.use_none"), () => chooseCamera("none"), "quiet")),
  );
}

export function cameraPanel() {
  const invitation = askForInvitation("camera-invitation", true);
  const isWanted = hub.live.camera === "phone" && !isSeeing() && !eye.isOn && invitation;
  return card(
    label("menu.camera"),
    when(isSeeing() && !eye.isOn && !hub.live.has.rendered_tray, () => note(label("camera.seeing"))),
    when(isWanted, () => phoneCode(invitation)),
    otherCameras(),
  );
}

/** It is on every screen, since a video that is taken off the page stops. */
export function ownViewfinder() {
  if (!isHost() || !eye.isOn) return nothing;
  return html`<section class="card own-eye" aria-label=${label("eye.title")}>
    ${viewfinder(eye, askForInvitation("camera-invitation", true)?.key)}
  </section>`;
}
