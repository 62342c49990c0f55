// The screen for playing: whatever is wanted now, under enough of the table to see whose turn it is.

import { drawing, portraits } from "./drawings.js";
import { handPanel, isHandOurs } from "./hand.js";
import { hostButtons } from "./host.js";
import { hub, isBetweenGames, isHost, isInvited, mySeat, press, request } from "./hub.js";
import { label } from "./labels.js";
import { isNarrating, narrateButton, narratorPanel } from "./narrator.js";
import { button, html, nothing, row, when } from "./parts.js";
import { recapPanel } from "./recap.js";
import { tally } from "./ring.js";
import { holdButtons, seatPanel } from "./seat.js";
import { seatlessPanel, sitPanel } from "./sitting.js";
import { doubtedPhoto, entryPanel, isTrayWatched, lastThrowPanel } from "./throws.js";
import { virtualPanel } from "./virtual.js";

const LONG_HEADLINE = 24;
const MOST_IN_THE_STRIP = 3;

/** Whoever is to throw, and those who follow. */
function nextUp(players, turn) {
  const playing = players.filter((player) => player.tallies.length > 0);
  const first = playing.length > MOST_IN_THE_STRIP ? playing.findIndex(({ seat }) => seat === turn.seat) : 0;
  return [...playing, ...playing].slice(Math.max(0, first)).slice(0, Math.min(MOST_IN_THE_STRIP, playing.length));
}

function message({ above, headline, below }) {
  return html`<p class="strip-above"><span>${above}</span><span class="clock" role="timer"></span></p>
    <p class="strip-main"><b class=${headline.length > LONG_HEADLINE ? "long" : ""}>${headline}</b> <span>${below}</span></p>`;
}

/** It keeps one height, so that no button moves, and gives way only to a list of names. */
function stage(table) {
  const { scene } = table;
  const isLow = hub.seat?.menu?.replaces_buttons || !mySeat();
  const size = isLow ? "low" : scene.portraits.length > 0 ? "" : "large";
  return html`<section class="strip stage ${size}" data-scene=${scene.picture} aria-label=${label("table.now")}>
    ${drawing(scene.picture)}<div>${message(table)}</div>
    ${when(!hub.seat?.menu?.replaces_buttons, () => portraits(scene))}
  </section>`;
}

function strip() {
  const { table } = hub.live;
  if (table.scene) return stage(table);
  const chip = (player) =>
    html`<li class=${player.mark} data-seat=${player.seat}><bdi>${player.name}</bdi><span>${player.tallies.map(tally)}</span></li>`;
  const turn = table.due ?? table.hand;
  const players = turn ? nextUp(table.players, turn) : [];
  return html`<section class="strip" aria-label=${label("table.now")}>
    ${message(table)} ${when(table.last?.dropped.length > 0, () => drawing("box"))}
    ${when(players.length > 0, () => html`<ul>${players.map(chip)}</ul>`)}
  </section>`;
}

/** A host answers for the table, and anyone else for their seat. */
function question() {
  const { question: asked, occasion } = hub.live;
  const answer = (yes) => () =>
    isHost() ? request("answer", { yes, occasion }) : press({ button: yes ? "yes" : "no", occasion });
  const isReady = isHost() || hub.seat.is_ready;
  const reply = (text, yes, kind) =>
    html`<button type="button" class=${kind} ?disabled=${!isReady} @click=${answer(yes)}>${text}</button>`;
  return html`<section class="card asking now">
    <h2>${asked}</h2>
    ${doubtedPhoto()}
    <div class="row halves">${reply(label("yes"), true, "main")}${reply(label("no"), false, "")}</div>
  </section>
  ${when(!hub.tray?.photo?.in_doubt && !isTrayWatched(), entryPanel)}`;
}

function wanted() {
  const { table, question: asked } = hub.live;
  if (asked && (isHost() || (hub.seat?.has_question && hub.seat.buttons[0]))) return question();
  const isEntering = table.due && !table.paused && !isTrayWatched() && !hub.seat?.has_question;
  const own = mySeat() ? seatPanel() : nothing;
  const entry = hub.seat?.menu?.replaces_buttons ? nothing : entryPanel();
  const hand = handPanel();
  if (isEntering && entry !== nothing) return html`${hand} ${entry}`;
  if (isHandOurs()) return html`${hand} ${virtualPanel()} ${when(table.due, () => own)} ${entry}`;
  const wantsASeat = !mySeat() && (isHost() ? isBetweenGames() || hub.seat : isInvited() || hub.seat);
  return html`${hand} ${virtualPanel()} ${own} ${when(wantsASeat, sitPanel)} ${when(isHost(), seatlessPanel)} ${entry}`;
}

function resuming() {
  return isHost() ? hostButtons() : row(holdButtons());
}

export function nowScreen(showSetUp) {
  if (isNarrating()) return html`${narratorPanel()} ${when(hub.live.table.paused, resuming)}`;
  const isOver = hub.live.table.is_over;
  return html`${strip()}
    ${when(isOver && isHost(), () => button(label("host.play_again"), showSetUp, "main wide"))}
    ${when(hub.live.table.paused, resuming)} ${wanted()}
    ${when(hub.live.table.scene && !isOver && !hub.seat?.menu, () => narrateButton("wide"))}
    <div id="recap">${recapPanel()}</div>
    ${when(isHost() && !hub.live.table.paused, hostButtons)} ${when(!hub.live.question, lastThrowPanel)}`;
}
