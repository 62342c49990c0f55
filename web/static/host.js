// The host's screen: setting a game up, and running it.

import { openCare } from "./admin.js";
import { cameraFault, cameraPanel } from "./cameras.js";
import { act, allowed, hub, isBetweenGames, mySeat } from "./hub.js";
import { invitationPanel } from "./invitation.js";
import { label, sentLabel } from "./labels.js";
import { gamesPanels, newcomerForm, playersPanel } from "./lobby.js";
import { closing, confirmFirst } from "./overlays.js";
import { button, card, html, note, nothing, row, when } from "./parts.js";
import { sitPanel } from "./sitting.js";
import { consolesPanel, trialsPanel } from "./virtual.js";
import { isVoice, toggleVoice } from "./voice.js";
import { askAgain, isAsking, way, waysPanel } from "./ways.js";

function leaveButton({ seat, name }) {
  const leave = () => act({ type: "leave", seat });
  return button(name, confirmFirst(label("host.is_leaving", { name }), label("host.leave"), leave));
}

function comingAndGoing() {
  const playing = hub.live.table.players.filter((player) => player.is_playing);
  const end = confirmFirst(label("host.really_end"), label("host.end"), () => act({ type: "abandon" }));
  return card(
    label("host.more"),
    when(allowed("leave"), () => [note(label("host.leaving")), row(playing.map(leaveButton))]),
    when(allowed("join"), () => [note(label("host.joining")), newcomerForm("join")]),
    row(button(label("host.end"), end, "danger")),
  );
}

export function hostButtons() {
  const hostButton = ({ type, label_key }) =>
    button(sentLabel(label_key), () => closing(act)({ type }), type === "resume" ? "main" : "");
  const moves = hub.live.table.host_buttons;
  return when(moves.length > 0, () => html`<div class="row halves">${moves.map(hostButton)}</div>`);
}

function notices() {
  const faults = hub.live.notices.filter(({ about }) => about !== "camera"); // that is shown beside its remedies
  if (faults.length === 0) return nothing;
  return card(
    label("host.notices"),
    faults.map(({ text }) => html`<p class="notice">${text}</p>`),
  );
}

function voiceLabel() {
  if (isVoice()) return label("menu.voice_here");
  const isSilent = !hub.live.has.speaker && !hub.live.voice.is_there;
  return isSilent ? label("menu.voice_off") : label("menu.voice");
}

function voiceButtons() {
  return html`<div class="row halves">
    <button type="button" aria-pressed=${isVoice()} @click=${toggleVoice}>${voiceLabel()}</button>
    ${button(label("care.title"), openCare)}
  </div>`;
}

function setUp() {
  if (way === "alone") return [trialsPanel()];
  if (way === "party")
    return [
      headCount(),
      invitationPanel(),
      when(!mySeat(), sitPanel),
      playersPanel(),
      gamesPanels(true),
      gamesPanels(false),
    ];
  if (way === "camera") return [headCount(), cameraPanel(), playersPanel(), gamesPanels(false)];
  if (way === "by_hand") return [playersPanel(), gamesPanels(false)];
  return [playersPanel(), when(hub.live.has.computers, trialsPanel), gamesPanels(), cameraPanel()];
}

/** The codes fill a phone's screen, so this stays in view and leads on. */
function headCount() {
  const showGames = () => document.querySelector(".offers, .why-not").closest(".card").scrollIntoView();
  return button(label("lobby.on_to_games", { count: hub.live.seating.length }), showGames, "main head-count");
}

export function hostScreen() {
  if (!isBetweenGames()) {
    return html`${notices()} ${when(cameraFault(), cameraPanel)} ${hostButtons()} ${voiceButtons()} ${comingAndGoing()}
      ${when(!cameraFault(), cameraPanel)} ${consolesPanel()}`;
  }
  if (isAsking()) return html`${waysPanel()} ${notices()} ${when(cameraFault(), cameraPanel)} ${voiceButtons()}`;
  return html`${button(label("way.another"), askAgain, "quiet back")} ${notices()} ${setUp()} ${when(cameraFault() && ["alone", "party", "by_hand"].includes(way), cameraPanel)} ${hostButtons()}
    ${voiceButtons()} ${consolesPanel()}`;
}
