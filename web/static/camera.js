// The camera's live view, and marking the tray on it.

import { hub, request } from "./hub.js";
import { label } from "./labels.js";
import { openDialog, toast } from "./overlays.js";
import { button, field, html, note, row } from "./parts.js";

// An area is its left, top, right and bottom, as shares of the picture.
const WHOLE = [0, 0, 1, 1];
const EDGES = [label("camera.left"), label("camera.top"), label("camera.right"), label("camera.bottom")];
let draggedFrom;

function sliders() {
  return [...document.querySelectorAll("#edges input")];
}

function area() {
  return sliders().map((slider) => slider.valueAsNumber);
}

function show(edges) {
  sliders().forEach((slider, at) => {
    slider.value = edges[at];
  });
  const [left, top, right, bottom] = edges.map((edge) => edge * 100);
  document.querySelector(".area").style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
}

function pointedAt(event) {
  const box = event.currentTarget.getBoundingClientRect();
  const within = (share) => Math.min(1, Math.max(0, share));
  return { x: within((event.clientX - box.x) / box.width), y: within((event.clientY - box.y) / box.height) };
}

function beginDrag(event) {
  draggedFrom = pointedAt(event);
}

function drag(event) {
  if (!event.buttons || !draggedFrom) return;
  const from = draggedFrom;
  const to = pointedAt(event);
  show([Math.min(from.x, to.x), Math.min(from.y, to.y), Math.max(from.x, to.x), Math.max(from.y, to.y)]);
}

async function save(edges) {
  if (!(await request("tray", { area: edges }))) return;
  show(edges ?? WHOLE);
  toast(edges ? label("camera.marked") : label("camera.unmarked"));
}

function aiming() {
  const slider = html`<input type="range" min="0" max="1" step="0.01" @input=${() => show(area())}>`;
  return [
    html`<div class="photo aim" @pointerdown=${beginDrag} @pointermove=${drag}>
      <hub-picture path="camera" every="200" alt=${label("camera.view")}></hub-picture>
      <p role="status">${label("camera.no_picture")}</p>
      <div class="area"></div>
    </div>`,
    note(label("camera.how")),
    html`<div id="edges" class="options">${EDGES.map((edge) => field(edge, slider))}</div>`,
    row(
      button(label("camera.mark"), () => save(area()), "main"),
      button(label("camera.whole"), () => save(null)),
    ),
  ];
}

export function openAiming() {
  openDialog(label("camera.aim"), aiming());
  show(hub.tray?.area ?? WHOLE);
}
