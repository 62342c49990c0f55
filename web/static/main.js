// Draw the page from what the hub last sent: one of three screens, or on a wide page the table beside another.

import "./pictures.js";
import { stayAwake } from "./awake.js";
import { isTheCamera, ownViewfinder, resumeThisCamera } from "./cameras.js";
import { flyWhatHasMoved } from "./flights.js";
import { hostScreen } from "./host.js";
import { follow, hub, isBetweenGames, isHost, isInvited, mySeat } from "./hub.js";
import { invitationCode, openJoining } from "./invitation.js";
import { label, labelsFor } from "./labels.js";
import { openMore } from "./menu.js";
import { isNarrating, isNarrator } from "./narrator.js";
import { nowScreen } from "./now.js";
import { closeDialog } from "./overlays.js";
import { button, card, html, nothing, render, when } from "./parts.js";
import { recapPanel } from "./recap.js";
import { drawClock, ring } from "./ring.js";
import { handover } from "./seat.js";
import { silence } from "./sound.js";
import { keepingWhatIsTyped } from "./typing.js";
import { isVoice, mindVoice } from "./voice.js";

const wide = matchMedia("(min-width: 900px)");
let chosen = null; // a screen's name, once a tab has been tapped
let gameShown;
let secretShown;

function screens() {
  const mayPlay = isInvited() || hub.seat;
  return [...(mayPlay ? ["now"] : []), "table", ...(isHost() ? ["host"] : [])];
}

function screen() {
  if (screens().includes(chosen)) return chosen;
  return isHost() && isBetweenGames() && !hub.live.table.is_over ? "host" : screens()[0];
}

function show(name) {
  chosen = name;
  draw();
  document.querySelector("main").scrollTo(0, 0);
  document.getElementById("side")?.scrollTo(0, 0);
}

function tabs() {
  const titles = {
    now: mySeat() || !isHost() || isBetweenGames() ? label("menu.my_seat") : label("menu.play"),
    table: label("menu.table"),
    host: label("menu.host"),
  };
  const tab = (name) =>
    html`<button type="button" aria-current=${name === screen()} @click=${() => show(name)}>${titles[name]}</button>`;
  const isWatching = screens().length === 1;
  return [
    isWatching ? button(label("menu.join"), openJoining) : screens().map(tab),
    button(label("menu.more"), openMore),
  ];
}

/** A line that a narrator has yet to read is kept back. */
function captions() {
  const { captions: all, narrator } = hub.live;
  const texts = (narrator.line === null ? all : all.slice(0, -1)).map(({ text }) => text);
  return html`<section id="captions" aria-label=${label("table.captions")}>
    <p id="said" aria-hidden="true">${texts.at(-2)}</p>
    <p id="saying" aria-live="polite">${texts.at(-1)}</p>
  </section>`;
}

function besideTheTable() {
  const { invitation, table } = hub.live;
  if (invitation) return card(label("invite.scan"), invitationCode(invitation));
  return table.is_over ? html`<div id="recap">${recapPanel()}</div>` : nothing;
}

function side() {
  if (screen() === "host") return hostScreen();
  return screen() === "now" ? nowScreen(() => show("host")) : besideTheTable();
}

function panels() {
  const hasRing = wide.matches || screen() === "table";
  return html`${silence()}
    <main class="on-${screen()}" tabindex=${wide.matches ? nothing : 0}>
      ${when(hasRing, () => html`<section id="ring" aria-label=${label("table.title")}>${ring()}</section>`)}
      <div id="side" tabindex=${wide.matches ? 0 : nothing}>${side()} ${ownViewfinder()}</div>
    </main>
    ${captions()} ${handover()}`;
}

function page() {
  return html`<header><h1><img src="/static/icon.svg" alt="">${label("title")}</h1></header>
    <p class="banner" role="status" ?hidden=${hub.online && !hub.live?.is_going_off}>${hub.live?.is_going_off ? label("care.is_off") : label("offline")}</p>
    ${when(hub.live?.has.open_lights, () => html`<p class="banner" role="note">${label("virtual.warning")}</p>`)}
    ${when(hub.live, panels)}
    <nav aria-label=${label("menu.title")}>${when(hub.live, tabs)}</nav>`;
}

/** A game that starts takes a phone to where it is played. A page that was turned to the table is a TV, and stays. */
function followNewGame() {
  const isNew = gameShown !== undefined && gameShown !== hub.live.game_number;
  gameShown = hub.live.game_number;
  if (isNew && (chosen !== "table" || mySeat())) show(null);
}

/** A TV shows what is spoken, so its labels are in the table's language, whatever its browser's is. */
function followLanguage() {
  const isATv = wide.matches && !isInvited() && !hub.seat;
  labelsFor(hub.live.language, isATv).then((hasChanged) => hasChanged && draw());
}

/** A vote, a pick, a speech or a narrator's line runs against the clock, so no dialog may hide it as it begins. */
function uncoverWhatIsWanted() {
  if (hub.seat && !hub.seat.menu && document.querySelector("dialog[open] .pick")) closeDialog();
  const hasTheFloor = hub.live.table.scene && hub.live.table.sky === "day" && hub.seat?.light === "on";
  const secret = isNarrating() || (hub.seat?.is_secret && hub.seat.buttons[0]) || hasTheFloor;
  if (secret && secret !== secretShown) {
    closeDialog();
    if (screen() !== "now") setTimeout(() => show("now"));
  }
  secretShown = secret;
}

function draw() {
  keepingWhatIsTyped(() => render(page(), document.getElementById("page")));
  if (!hub.live) return;
  const looks = document.documentElement.classList;
  looks.toggle("night", hub.live.table.sky === "night");
  looks.toggle("between", isBetweenGames());
  looks.toggle("watching", !document.querySelector("#side > *"));
  drawClock();
  flyWhatHasMoved();
  resumeThisCamera();
  mindVoice();
  followLanguage();
  followNewGame();
  uncoverWhatIsWanted();
  stayAwake(Boolean(mySeat()) || isNarrator() || isVoice() || isTheCamera() || screen() === "table");
}

document.documentElement.classList.add("screens");
wide.addEventListener("change", draw);
follow(draw, () => isVoice() || isTheCamera());
draw();
