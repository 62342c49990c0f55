// Enter a throw by tapping or by photo, and correct the last one.

import { cameraFault } from "./cameras.js";
import { act, allowed, hub, isHost, redraw, upload } from "./hub.js";
import { label } from "./labels.js";
import { closing, openDialog, toast } from "./overlays.js";
import {
  card,
  die,
  FACES,
  faceName,
  fold,
  html,
  keyed,
  note,
  nothing,
  range,
  row,
  submitButton,
  when,
} from "./parts.js";

const CORNERS = [-1, 1].flatMap((across) => [-1, 1].map((down) => [across, down]));
// The faces tapped so far, and the throw that they are for.
let tapped = { throwKey: null, faces: [] };

// Somebody else may enter a throw while it is being tapped here. The last taps must not count for the next player.
const HOLD_OFF_MS = 2000;
let seenThrow;
let isEnteringHere = false;
let heldUntil = 0;

async function enter(fields) {
  isEnteringHere = true;
  isEnteringHere = Boolean(await act({ type: "throw", ...fields })) && isEnteringHere;
}

function isHeldOff(last) {
  if (seenThrow !== undefined && last?.number === seenThrow + 1 && !isEnteringHere) {
    heldUntil = performance.now() + HOLD_OFF_MS;
    setTimeout(redraw, HOLD_OFF_MS + 20);
  }
  if (seenThrow !== (last?.number ?? 0)) isEnteringHere = false;
  seenThrow = last?.number ?? 0;
  return Boolean(last) && performance.now() < heldUntil;
}

function faceButtons(choose) {
  const faceButton = (face) =>
    html`<button type="button" class="face" @click=${() => choose(face)}>${die(face)}</button>`;
  return html`<div class="face-buttons">${FACES.map(faceButton)}</div>`;
}

function countEntry(due) {
  function onSubmit(event) {
    event.preventDefault();
    const counts = [...new FormData(event.target)].map(([name, count]) => [name, Number(count)]);
    enter(Object.fromEntries(counts));
  }
  const choice = (name, count) =>
    html`<label><input type="radio" name=${name} value=${count} ?checked=${count === 0}><span>${count}</span></label>`;
  const counter = (counted) =>
    html`<fieldset class="counts">
      <legend>${die(counted.face, true)}${counted.label}</legend>
      ${range(0, due.count).map((count) => choice(counted.field, count))}
    </fieldset>`;
  return html`<form class="stack" @submit=${onSubmit}>
    ${due.counted.map(counter)} ${submitButton(label("throw.enter"), "main")}
  </form>`;
}

function faceEntry(due, throwKey) {
  if (tapped.throwKey !== throwKey) tapped = { throwKey, faces: [] };
  const { faces } = tapped;
  function choose(face) {
    faces.push(face);
    if (faces.length === due.count) enter({ faces: faces.splice(0) });
    redraw();
  }
  function takeBack(at) {
    faces.splice(at, 1);
    redraw();
  }
  const soFar = faces.map((face, at) => dieButton(face, () => takeBack(at)));
  return [note(due.hint), faceButtons(choose), html`<div class="faces" role="status">${soFar}</div>`];
}

function dieButton(face, onClick) {
  const purpose = label("throw.correct", { face: faceName(face) });
  return html`<button type="button" class="face" aria-label=${purpose} @click=${onClick}>${die(face)}</button>`;
}

async function sendPhoto({ target }) {
  const read = await upload("photo", target, label("throw.reading"));
  if (!read) return;
  const faces = read.faces.join(" ");
  toast(read.scored ? label("throw.read", { faces }) : label("throw.unsure", { faces }));
}

/** Without `capture` some phones offer no camera, and with it some offer nothing else. */
function photoEntry() {
  return html`<div class="row halves">
    <label class="button">
      ${label("throw.photo")}
      <input class="unseen" type="file" accept="image/*" capture="environment" @change=${sendPhoto}>
    </label>
    <label class="button">
      ${label("throw.photo_file")}
      <input class="unseen" type="file" accept="image/*" @change=${sendPhoto}>
    </label>
  </div>`;
}

export function isTrayWatched() {
  const { tray, has } = hub.live;
  const isWithinReach = isHost() || !has.rendered_tray; // only a host can throw in the rendered tray
  return tray && isWithinReach && !cameraFault();
}

export function entryPanel() {
  const { due, last } = hub.live.table;
  if (!allowed("throw") || hub.live.computers.includes(due.seat)) return nothing;
  const throwKey = [hub.live.game_number, last?.number, due.seat, due.count].join();
  const byHand = due.counted.length > 0 ? countEntry(due) : faceEntry(due, throwKey);
  const isHeld = isHeldOff(last);
  const ways = html`<fieldset class="stack entry" ?disabled=${isHeld}>${keyed(throwKey, byHand)}${photoEntry()}</fieldset>`;
  if (isTrayWatched()) {
    const watching = when(!hub.live.has.rendered_tray, () => note(label("throw.watching")));
    return html`<section class="card">${watching}${fold(label("throw.by_hand"), ways)}</section>`;
  }
  const why = when(cameraFault(), () => note(cameraFault()));
  return html`<section class="card now" id="entry"><h2>${isHeld ? label("throw.entered", { name: last.name }) : due.title}</h2>${ways}${why}</section>`;
}

/** The fields of an action that gives these faces. Where some were never noted, it gives the counts. */
function toldAs(faces, counted) {
  if (!faces.includes(0)) return { faces };
  return Object.fromEntries(counted.map(({ face, field }) => [field, faces.filter((one) => one === face).length]));
}

/** It is for the throw that is shown now, whatever lands while the face is being chosen. */
function mend(type, { faces, counted }, at) {
  const { moment } = hub.live.table;
  const choose = (face) => {
    const mended = faces.map((old, index) => (index === at ? face : old));
    return act({ type, ...toldAs(mended, counted) }, moment);
  };
  openDialog(label("throw.which_face"), faceButtons(closing(choose)));
}

/** The corner of a die's mark that is in the picture, and furthest from the other dice. Its label goes there. */
function freestCorner(seen, { dice, aspect }) {
  function room([across, down]) {
    const x = seen.x + across * seen.size;
    const y = seen.y + down * seen.size * aspect;
    const gaps = dice.filter((other) => other !== seen).map((other) => Math.hypot(other.x - x, (other.y - y) / aspect));
    return Math.min(x, 1 - x, y, 1 - y) < seen.size / 2 ? 0 : Math.min(1, ...gaps);
  }
  const [across, down] = CORNERS.reduce((best, corner) => (room(corner) > room(best) ? corner : best));
  return `${across < 0 ? "east" : ""} ${down > 0 ? "north" : ""}`;
}

function onPhoto(photo, type, thrown) {
  function mark(seen, at) {
    const face = thrown.faces[at];
    return html`<button
      type="button"
      class="mark ${seen.sure ? "" : "unsure"} ${freestCorner(seen, photo)}"
      aria-label=${label("throw.correct", { face: faceName(face) })}
      .style=${`left: ${seen.x * 100}%; top: ${seen.y * 100}%; width: ${seen.size * 150}%`}
      @click=${() => mend(type, thrown, at)}
    ><b>${face || "–"}${seen.sure ? "" : "?"}</b></button>`;
  }
  return html`<div class="photo thrown-photo" .style=${`--aspect: ${photo.aspect}`}>
    <hub-picture path="photos/${photo.name}" alt=${label("throw.picture")}></hub-picture>
    ${photo.dice.map(mark)}
  </div>`;
}

/** The picture of a throw that the table is being asked about. */
export function doubtedPhoto() {
  const photo = hub.tray?.photo;
  if (!photo?.in_doubt) return nothing;
  const seen = { faces: photo.dice.map(({ face }) => face), counted: [] };
  return [onPhoto(photo, "throw", seen), note(label("throw.tap_to_correct"))];
}

export function lastThrowPanel() {
  const photo = hub.tray?.photo;
  const hint = note(label("throw.tap_to_correct"));
  if (!allowed("correct")) return nothing;
  const { last } = hub.live.table;
  const dice = last.faces.map((face, at) => dieButton(face, () => mend("correct", last, at)));
  const shown = photo?.dice.length === dice.length ? onPhoto(photo, "correct", last) : row(dice);
  return card(label("throw.last", { name: last.name }), shown, hint);
}
