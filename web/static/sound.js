// The page's controls for the voice: the volume, a name's spelling, and what to do when nobody can hear it.

import { act, hub, isHost, mySeat, nudge, press, request } from "./hub.js";
import { label } from "./labels.js";
import { openDialog } from "./overlays.js";
import { button, field, form, html, nameInput, note, nothing, row, submitButton, when } from "./parts.js";
import { needsATap, takeVoice } from "./voice.js";

async function turn(way) {
  const reply = await nudge("volume", { way });
  if (reply) openSound(reply.percent);
}

export function openSound(percent) {
  const { advice } = hub.live.voice;
  openDialog(
    label("menu.sound"),
    note(label("sound.volume", { percent })),
    row(
      button(label("sound.softer"), () => turn(-1)),
      button(label("sound.louder"), () => turn(1)),
    ),
    when(advice, () => note(advice)),
  );
}

export function spellingForm({ seat, spelling }) {
  const hear = (typed) => request("spelling", { seat, spelling: typed.spelling }).then(() => null);
  return [
    form(hear, field(label("sound.spelling"), nameInput("spelling", spelling)), submitButton(label("sound.hear"))),
    note(label("sound.spelling_how")),
  ];
}

function andResume(remedy) {
  return async () => {
    if (!(await remedy()) || !hub.live.table.paused) return;
    if (isHost()) act({ type: "resume" });
    else press({ button: "yes", hold: true });
  };
}

function remedies() {
  const byCaptions = () => request("voice", { by_captions: true });
  return row(
    button(label("sound.speak_here"), andResume(takeVoice), "main"),
    button(label("sound.by_captions"), andResume(byCaptions)),
  );
}

/** On every page, so that whoever looks learns why nothing is happening. */
export function silence() {
  if (needsATap()) return html`<div class="silence">${button(label("sound.blocked"), takeVoice, "main")}</div>`;
  if (!hub.live.voice.is_waited_for) return nothing;
  const why = label("sound.unheard");
  return html`<div class="silence"><p role="status">${why}</p>${when(isHost() || mySeat(), remedies)}</div>`;
}
