// Choosing what watches the tray: the hub's own camera, a spare phone, or this device's.

import { openAiming } from "./camera.js";
import { FrameSender } from "./frame-sender.js";
import { asker, hub, isHost, redraw, remembered, request } from "./hub.js";
import { label } from "./labels.js";
import { button, card, html, note, nothing, row, when } from "./parts.js";
import { viewfinder } from "./viewfinder.js";

const askForInvitation = asker();
const eye = new FrameSender(redraw);
let hasResumed = false;

export function isTheCamera() {
  return eye.isOn;
}

function stopThisCamera() {
  remembered("is_the_camera", "");
  eye.stop();
}

export function chooseCamera(camera) {
  if (camera !== "phone") stopThisCamera();
  return request("camera-choice", { camera });
}

async function useThisCamera(key) {
  await eye.start(key);
  if (!eye.isOn) return;
  remembered("is_the_camera", "yes");
  request("camera-choice", { camera: "phone", sender: eye.sender });
}

/** After a reload, unless another camera has taken over. */
export function resumeThisCamera() {
  if (hasResumed || !isHost() || hub.live.camera !== "phone" || !remembered("is_the_camera")) return;
  const invitation = askForInvitation("camera-invitation", true);
  hasResumed = Boolean(invitation);
  if (invitation && !eye.isOn) eye.start(invitation.key);
}

export function cameraFault() {
  return hub.live.notices.find(({ about }) => about === "camera")?.text;
}

function isSeeing() {
  return hub.live.camera !== "none" && !cameraFault();
}

function phoneCode({ qr, link }) {
  return [
    note(label("camera.scan")),
    html`<a href=${link} target="_blank"><img class="qr" src=${qr} alt=${label("camera.code")}></a>`,
  ];
}

function otherCameras(invitation) {
  const { camera, has } = hub.live;
  const canBeTheCamera = camera === "phone" && isSecureContext && invitation && !eye.isOn;
  return row(
    when(canBeTheCamera, () => button(label("camera.this_device"), () => useThisCamera(invitation.key))),
    when(camera !== "none", () => button(label("camera.aim"), openAiming)),
    when(eye.isOn, () => button(label("eye.stop"), stopThisCamera, "quiet")),
    when(camera !== "phone", () => button(label("camera.use_phone"), () => chooseCamera("phone"), "quiet")),
    when(camera !== "own" && has.own_camera, () => button(label("camera.use_own"), () => chooseCamera("own"), "quiet")),
    when(camera !== "none", () => button(label("camera.use_none"), () => chooseCamera("none"), "quiet")),
  );
}

export function cameraPanel() {
  const invitation = askForInvitation("camera-invitation", true);
  const isWanted = hub.live.camera === "phone" && !isSeeing() && !eye.isOn && invitation;
  return card(
    label("menu.camera"),
    when(isSeeing() && !eye.isOn && !hub.live.has.rendered_tray, () => note(label("camera.seeing"))),
    when(cameraFault(), () => html`<p class="notice">${cameraFault()}</p>`),
    when(isWanted, () => phoneCode(invitation)),
    when(!eye.isOn && eye.status, () => html`<p class="notice">${eye.status}</p>`),
    otherCameras(invitation),
  );
}

/** It is on every screen, since a video that is taken off the page stops. */
export function ownViewfinder() {
  if (!isHost() || !eye.isOn) return nothing;
  return html`<section class="card own-eye" aria-label=${label("eye.title")}>
    ${viewfinder(eye, askForInvitation("camera-invitation", true)?.key)}
  </section>`;
}
