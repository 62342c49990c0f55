// Running a game, for whoever has the table key.

import { act, allowed, hub, request } from "./hub.js";
import { label } from "./labels.js";
import { newcomerForm } from "./lobby.js";
import { confirmFirst } from "./overlays.js";
import { button, card, fold, html, note, nothing, row, when } from "./parts.js";

function leaveButton({ seat, name }) {
  const leave = () => act({ type: "leave", seat });
  return button(name, confirmFirst(label("host.is_leaving", { name }), label("host.leave"), leave));
}

function comingAndGoing() {
  const playing = hub.live.table.players.filter((player) => player.is_playing);
  const end = confirmFirst(label("host.really_end"), label("host.end"), () => act({ type: "abandon" }));
  return fold(
    label("host.more"),
    when(allowed("leave"), () => [note(label("host.leaving")), row(playing.map(leaveButton))]),
    when(allowed("join"), () => [note(label("host.joining")), newcomerForm("join")]),
    row(button(label("host.end"), end, "danger")),
  );
}

function hostButton(move) {
  return button(move.label, () => act({ type: move.type }), move.type === "resume" ? "main" : "");
}

export function hostPanel() {
  const moves = hub.live.table.host_buttons;
  if (!hub.hasKey || moves.length === 0) return nothing;
  return card(label("host.title"), row(moves.map(hostButton)), when(allowed("abandon"), comingAndGoing));
}

export function question() {
  if (!hub.hasKey || !hub.live.question) return nothing;
  const { occasion } = hub.live;
  const answer = (yes) => () => request("answer", { yes, occasion });
  return html`<section class="card asking">
    <h2>${hub.live.question}</h2>
    ${row(button(label("yes"), answer(true), "main"), button(label("no"), answer(false)))}
  </section>`;
}

export function notices() {
  if (!hub.hasKey || hub.live.notices.length === 0) return nothing;
  const texts = hub.live.notices.map(({ text }) => html`<p class="notice">${text}</p>`);
  return card(label("host.notices"), texts);
}
