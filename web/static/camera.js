// The camera's live view, and marking the tray on it.

import { button, field, h, note, openDialog, row, toast } from "./dom.js";
import { hub, loadPicture, request } from "./hub.js";

const EDGES = ["Left", "Top", "Right", "Bottom"];

/** A picture that renews itself for as long as it is on show. `pause` gives the milliseconds between frames. */
export function liveView(alt, pause) {
  const image = h("img", { alt });
  const renew = async () => {
    if (!image.isConnected || image.closest("dialog:not([open])")) return;
    const shown = !document.hidden && hub.online && (await loadPicture(image, "camera"));
    setTimeout(renew, shown ? pause() : 2000);
  };
  setTimeout(renew);
  return image;
}

export function openCamera() {
  const frame = h(".area");
  const sliders = EDGES.map(() => h("input", { type: "range", min: 0, max: 1, step: 0.01, oninput: () => show(area()) }));
  const area = () => sliders.map((slider) => slider.valueAsNumber);
  const show = (edges) => {
    edges.forEach((edge, at) => (sliders[at].value = edge));
    const [left, top, right, bottom] = edges.map((edge) => edge * 100);
    frame.style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
  };
  const place = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    return [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height].map((share) => Math.min(1, Math.max(0, share)));
  };
  let from;
  const onpointermove = (event) => {
    if (!event.buttons || !from) return;
    const to = place(event);
    show([Math.min, Math.max].flatMap((pick) => [pick(from[0], to[0]), pick(from[1], to[1])]));
  };
  const save = async (edges) => {
    if (!(await request("tray", { area: edges }))) return;
    show(edges ?? [0, 0, 1, 1]);
    toast(edges ? "The tray is marked." : "The whole picture is read.");
  };
  show(hub.host?.area ?? [0, 0, 1, 1]);
  openDialog(
    "Camera",
    h(".photo.aim", { onpointerdown: (event) => (from = place(event)), onpointermove }, liveView("What the camera sees", () => 200), frame),
    note("Aim straight down at the tray. If other dice lie in view, drag round the tray to mark it."),
    h(".options", {}, sliders.map((slider, at) => field(EDGES[at], slider))),
    row(button("Mark the tray", () => save(area()), "main"), button("Use the whole picture", () => save(null))),
  );
}
