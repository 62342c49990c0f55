// Draw the page from what the hub last sent.

import "./pictures.js";
import { hostPanel, notices, question } from "./host.js";
import { follow, hub, isBetweenGames } from "./hub.js";
import { label } from "./labels.js";
import { gamesPanels, playersPanel } from "./lobby.js";
import { menu } from "./menu.js";
import { html, render, when } from "./parts.js";
import { recapPanel } from "./recap.js";
import { animateRing, ring } from "./ring.js";
import { seatPanel, sitPanel } from "./seat.js";
import { silence } from "./sound.js";
import { entryPanel, lastThrowPanel } from "./throws.js";
import { virtualPanel } from "./virtual.js";
import { isVoice, mindVoice } from "./voice.js";

function captions() {
  const texts = hub.live.captions.map(({ text }) => text);
  return html`<section id="captions" aria-label=${label("table.captions")}>
    <p id="said" aria-hidden="true">${texts.at(-2)}</p>
    <p id="saying" aria-live="polite">${texts.at(-1)}</p>
  </section>`;
}

function panels() {
  return html`<main>
    <div id="seat">${seatPanel()}</div>
    <div id="stage">
      <section id="ring" aria-label=${label("table.title")}>${ring()}</section>
      ${captions()}
    </div>
    <div id="side">
      <div id="question">${question()}</div>
      <div id="recap">${recapPanel()}</div>
      <div id="virtual">${virtualPanel()}</div>
      <div id="sit">${sitPanel()}</div>
      <div id="entry">${entryPanel()}</div>
      <div id="last">${lastThrowPanel()}</div>
      <div id="players">${playersPanel()}</div>
      <div id="games">${gamesPanels()}</div>
      <div id="host">${hostPanel()}</div>
      <div id="notices">${notices()}</div>
    </div>
  </main>`;
}

function page() {
  return html`<header>
      <h1><img src="/static/icon.svg" alt="">${label("title")}</h1>
      <nav aria-label=${label("menu.title")}>${when(hub.live, menu)}</nav>
    </header>
    <p class="banner" role="status" ?hidden=${hub.online}>${label("offline")}</p>
    ${when(hub.live, silence)}
    ${when(hub.live, panels)}`;
}

let gameShown;

/** Whoever started it had scrolled down to do so. */
function showSeatAsGameStarts() {
  if (gameShown !== undefined && gameShown !== hub.live.game_number) scrollTo(0, 0);
  gameShown = hub.live.game_number;
}

function draw() {
  render(page(), document.getElementById("page"));
  if (!hub.live) return;
  const looks = document.documentElement.classList;
  looks.toggle("night", hub.live.table.sky === "night");
  looks.toggle("between", isBetweenGames());
  looks.toggle("watching", !document.querySelector("main .card"));
  animateRing();
  showSeatAsGameStarts();
  mindVoice();
}

follow(draw, isVoice);
draw();
