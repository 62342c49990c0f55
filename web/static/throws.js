// Enter a throw by tapping or by photo, and correct the last one.

import { button, card, closing, count, die, fold, h, note, openDialog, range, region, row, toast } from "./dom.js";
import { act, allowed, hub, loadPicture, nameOf, request } from "./hub.js";

const faceButtons = (choose) => h(".face-buttons", {}, range(1, 6).map((face) => button(die(face), () => choose(face), "face", { "data-name": face })));

function countEntry(dice) {
  const choices = (name, face) =>
    h(
      "fieldset.counts",
      {},
      h("legend", {}, die(face), `How many ${face}s?`),
      range(0, dice).map((value) => h("label", {}, h("input", { type: "radio", name, value, checked: value === 0 }), h("span", {}, value))),
    );
  const onsubmit = (event) => {
    event.preventDefault();
    const counts = new FormData(event.target);
    act({ type: "throw", ones: Number(counts.get("ones")), sixes: Number(counts.get("sixes")) });
  };
  return h("form.stack", { onsubmit }, choices("ones", 1), choices("sixes", 6), h("button.main", {}, "Enter the throw"));
}

function faceEntry(dice) {
  const faces = [];
  const tapped = h(".faces", { role: "status" });
  const choose = (face) => {
    faces.push(face);
    if (faces.length === dice) act({ type: "throw", faces: faces.splice(0) });
    tapped.replaceChildren(...faces.map(die));
  };
  return [note(dice === 1 ? "Tap the face." : `Tap each of the ${dice} faces.`), faceButtons(choose), tapped];
}

function photoEntry() {
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    toast("Reading the photo…");
    const read = await request("photo", file);
    if (read) toast(`${read.scored ? "Read" : "Not sure of"} ${read.faces.join(" ")}.`);
    target.value = "";
  };
  return h("label.button", {}, "Take a photo of the dice", h("input.unseen", { type: "file", accept: "image/*", onchange }), h("small", {}, "up to 25 MB"));
}

function mend(type, faces, at) {
  const choose = closing((face) => {
    const mended = faces.map((old, index) => (index === at ? face : old));
    const tally = (wanted) => mended.filter((one) => one === wanted).length;
    return act(mended.includes(0) ? { type, ones: tally(1), sixes: tally(6) } : { type, faces: mended });
  });
  openDialog("What does that die show?", faceButtons(choose));
}

function onPhoto(photo, faces, type) {
  const image = h("img", { alt: "The throw" });
  loadPicture(image, `photos/${photo.name}`);
  const marks = photo.dice.map((one, at) =>
    button(h("b", {}, faces[at] || "–", !one.sure && "?"), () => mend(type, faces, at), `mark.${one.sure ? "" : "unsure"}`, {
      "aria-label": `Die read as ${faces[at]}: correct it`,
      style: { left: `${one.x * 100}%`, top: `${one.y * 100}%`, width: `${one.size * 150}%` },
    }));
  return h(".photo", { style: { "aspect-ratio": photo.aspect } }, image, marks);
}

export function drawThrows() {
  const { state, tray } = hub.live;
  const photo = hub.host?.photo;
  const inUse = tray && (hub.virtual || !hub.live.has.rendered); // a seated phone has no rendered tray
  const watched = inUse && !hub.live.notices.some(({ about }) => about === "camera");
  region("entry", [allowed("throw"), state.throws, state.turn, state.due, watched], () => {
    if (!allowed("throw")) return null;
    const ways = [(state.due.exact ? faceEntry : countEntry)(state.due.count), photoEntry()];
    if (watched) return h("section.card", {}, fold("Enter this throw by hand", ways));
    return card(`${nameOf(state.turn)}'s throw: ${count(state.due.count, "die", "dice")}`, ways);
  });
  region("last", [allowed("correct"), state.last, photo], () => {
    if (photo?.in_doubt) return card("Is this right?", onPhoto(photo, photo.dice.map((one) => one.face), "throw"), note("Tap a die to correct it."));
    if (!allowed("correct")) return null;
    const { faces, seat } = state.last;
    const dice = faces.map((face, at) => button(die(face), () => mend("correct", faces, at), "face", { "aria-label": `Die read as ${face || "neither 1 nor 6"}: correct it` }));
    const shown = photo?.dice.length === faces.length ? onPhoto(photo, faces, "correct") : row(dice);
    return card(`Last throw: ${nameOf(seat)}`, shown, note("Tap a die to correct it."));
  });
}
