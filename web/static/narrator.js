// A person who is out, or not playing, reads the hub's lines aloud. They are sent only what every page is.

import { hub, isBetweenGames, isHost, isInvited, mySeat, nudge, request } from "./hub.js";
import { label } from "./labels.js";
import { closing } from "./overlays.js";
import { button, html, note, when } from "./parts.js";
import { page } from "./voice.js";

const DOUBLE_TAP_MS = 400; // the next line may be there already
let tappedAt = Number.NEGATIVE_INFINITY;

export function isNarrator() {
  return hub.live.narrator.page === page;
}

export function isNarrating() {
  return isNarrator() && hub.live.narrator.is_on;
}

function mayNarrate() {
  const { narrator, table } = hub.live;
  const isOut = table.players.find(({ seat }) => seat === mySeat()?.seat)?.mark === "out";
  const isFree = mySeat() ? isOut && !isBetweenGames() : isInvited();
  return isFree && narrator.is_welcome && !narrator.page;
}

export function narrateButton(kind = "") {
  const choose = (chosen) => closing(() => request("narrator", { page: chosen }));
  if (mayNarrate()) return button(label("narrator.begin"), choose(page), kind);
  const mayEnd = hub.live.narrator.page && (isNarrator() || (isHost() && !kind));
  return when(mayEnd, () => button(label("narrator.end"), choose(null), kind));
}

/** The whole line is the button, so that nobody need look for it. */
export function narratorPanel() {
  const { narrator, captions } = hub.live;
  function said() {
    if (performance.now() - tappedAt < DOUBLE_TAP_MS) return;
    tappedAt = performance.now();
    nudge("narrator/said", { line: narrator.line });
  }
  const script = () =>
    html`<button type="button" class="script" @click=${said}><b>${captions.at(-1)?.text}</b> <small>${label("narrator.tap")}</small></button>`;
  return html`<section class="card narrating now" aria-label=${label("narrator.title")} aria-live="polite">
    ${narrator.line === null ? html`<div class="script">${note(label("narrator.wait"))}</div>` : script()}
    ${narrateButton("quiet")}
  </section>`;
}
