// What is not on any screen: the rule cards, past games, and ways in.

import { hostButtons } from "./host.js";
import { hub, isBetweenGames, isHost, isInvited, mySeat, request } from "./hub.js";
import { openInvitation, openJoining } from "./invitation.js";
import { label } from "./labels.js";
import { narrateButton } from "./narrator.js";
import { closing, openDialog } from "./overlays.js";
import { button, html, when } from "./parts.js";
import { openPast } from "./records.js";
import { holdButtons, showCode } from "./seat.js";
import { openSitting } from "./sitting.js";

async function openRules() {
  const answer = await request("cards");
  const link = ({ game, title }) => html`<a class="button" href="/cards/${game}" target="_blank">${title}</a>`;
  const seats = { game: "seats", title: label("menu.seat_cards") };
  if (answer) openDialog(label("menu.cards"), [...answer.cards, seats].map(link));
}

export function openMore() {
  openDialog(
    label("menu.more"),
    isHost() ? hostButtons() : holdButtons(),
    when(mySeat() && isBetweenGames(), () => button(label("lobby.stand"), () => closing(request)("seat/stand", {}))),
    narrateButton(),
    button(label("menu.rules"), openRules),
    button(label("recap.past"), () => openPast()),
    when(isInvited(), () => button(label("menu.invite"), openInvitation)),
    when(mySeat(), () => button(label("seat.code"), showCode)),
    when(isInvited() && !hub.seat, () => button(label("seat.already"), openSitting)),
    when(!isHost(), () => button(isInvited() ? label("menu.be_host") : label("menu.join"), openJoining)),
  );
}
