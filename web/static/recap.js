// The story of a finished game, and the list of past ones.

import { button, card, fold, h, listed, note, openDialog, region } from "./dom.js";
import { hub, nameOf, request } from "./hub.js";
import { ROLES } from "./ring.js";

const PICKED = { mafia: "picked", police: "suspected", medic: "protected", town: "had a hunch about" };

function diceStory({ places, story, state }) {
  const score = ({ seat, name }) => {
    const player = state.players.find((one) => one.seat === seat && one.name === name);
    return player?.in ? player[state.score] : "out";
  };
  const head = h("tr", {}, ["Place", "Player", state.score].map((text) => h("th", {}, text)));
  const rows = places.map((one) => h("tr", {}, [one.place, one.name, score(one)].map((text) => h("td", {}, text))));
  const rounds = story.map(({ winner, loser }) => h("li", {}, `${winner} won.`, loser && ` ${loser} lost a chip.`));
  return [h("table", {}, head, rows), rounds.length > 0 && fold("Round by round", h("ol", {}, rounds))];
}

function mafiaStory({ nights, state }) {
  const role = (seat) => state.players.find((one) => one.seat === seat).role;
  const who = (seat) => `${nameOf(seat, state)} (${ROLES[role(seat)]?.toLowerCase()})`;
  const chapter = (night, at) => {
    const saved = night.target && night.target === night.protected;
    const events = [
      night.victim ? `The mafia took ${who(night.victim)}.` : saved ? `The medic saved ${who(night.target)}.` : "Nobody was taken.",
      night.checked && `The police checked ${who(night.checked)}.`,
      ...state.verdicts.filter(({ day }) => day === at + 1).map(
        ({ accused, guilty, voters, out }) => `By day, ${who(accused)} ${out ? "was voted out" : "stayed"}, ${guilty} to ${voters - guilty}.`),
      ...night.left.map((seat) => `${who(seat)} left.`),
    ];
    const picks = night.picks.map(({ seat, picked }) => `${who(seat)} ${PICKED[role(seat)]} ${nameOf(picked, state)}.`);
    const items = (texts) => h("ul", {}, texts.filter(Boolean).map((text) => h("li", {}, text)));
    return h(".chapter", {}, h("h3", {}, `Night ${at + 1}`), items(events), picks.length > 0 && fold(`Every pick of night ${at + 1}`, items(picks)));
  };
  const holders = (name) => state.players.filter((one) => one.role === name).map((one) => one.name);
  const cast = Object.keys(ROLES).filter((name) => holders(name).length > 0);
  return [h("ul.cast", {}, cast.map((name) => h("li", {}, h(`span.role.${name}`, {}, ROLES[name]), " ", listed(holders(name))))), nights.map(chapter)];
}

const story = (recap) => (recap.nights ? mafiaStory(recap) : diceStory(recap));

export function drawRecap() {
  const { state, game_number: number } = hub.live;
  region("recap", state.phase === "over" && [number, state], () => {
    if (state.phase !== "over") return null;
    const holder = card("How it went");
    request(`past/${number}`).then((recap) => recap && holder.append(h(".stack", {}, story(recap))));
    return holder;
  });
}

export async function openPast() {
  const past = await request("past");
  const open = async ({ number }) => {
    const recap = await request(`past/${number}`);
    if (recap) openDialog(`${recap.title}, ${recap.day}`, h(".stack", {}, story(recap)), button("All past games", openPast, "quiet"));
  };
  const entry = (game) => {
    const end = game.winners.length > 0 ? `won by ${listed(game.winners)}` : "not finished";
    return button([h("b", {}, game.title), h("span", {}, `${game.day} · ${game.players.length} players · ${end}`)], () => open(game), "offer", { disabled: !game.finished });
  };
  if (past) openDialog("Past games", past.games.length > 0 ? h(".offers", {}, past.games.map(entry)) : note("No game has been played yet."));
}
