// The demo's virtual table: a tray to throw in, and every seat's buttons and light.

import { liveView } from "./camera.js";
import { button, card, fold, h, note, region, row } from "./dom.js";
import { act, allowed, hub, nameOf, request } from "./hub.js";
import { emptySeats, start } from "./lobby.js";
import { lamp, picker, seatButtons, secrets } from "./seat.js";
import { offerVoice } from "./voice.js";

const TRIALS = [
  { game: "dice", title: "Try Mafia Dice", players: 3 },
  { game: "mafia", title: "Try Mafia", players: 7 },
];

const fill = (players) => request("virtual", { type: "fill", players });

async function tryGame({ game, players }) {
  offerVoice();
  const people = hub.live.seating.length - hub.live.bots.length;
  if (people === 0 && !((await fill(0)) && (await act({ type: "sit", seat: 1, name: "Guest" })))) return;
  const wanted = Math.max(players, people);
  const { games } = ((await fill(wanted)) && (await request("games"))) || {};
  while (games && hub.live.seating.length !== wanted) await new Promise((resolve) => setTimeout(resolve, 50));
  if (games) start(game, games.find(({ name }) => name === game).offers[0].options);
}

function console_(view) {
  const send = (press) => request("virtual", { type: "press", seat: view.seat, ...press });
  const sitter = hub.live.seating.find(({ seat }) => seat === view.seat);
  return h(
    ".console",
    { role: "group", "aria-label": `Seat ${view.seat}` },
    h(".mine-head", {}, h("h3", {}, h("bdi", {}, sitter?.label ?? `Empty seat ${view.seat}`)), lamp(view.light)),
    view.role && note(secrets(view)),
    view.choices?.length ? picker(view, send) : seatButtons(view, send),
  );
}

export function drawVirtual() {
  const { state, seating, bots, has } = hub.live;
  const between = allowed("start");
  const tray = Boolean(hub.virtual && has.rendered && state.due);
  region("virtual", [Boolean(hub.virtual), between, tray], () => {
    const picture = tray && h(".photo.tray", {}, liveView("The rendered tray", () => (state.game ? 70 : 500)));
    const seats = [h(".stack", { id: "own-seats" }), fold("Every seat's buttons and light", h(".consoles", { id: "other-seats" }))];
    return hub.virtual && card(between ? "Try it now" : "Virtual table", picture, h("", { id: "virtual-actions" }), seats);
  });
  if (!hub.virtual) return;
  const view = [between, tray];
  region("virtual-actions", [view, state.turn, state.due, allowed("throw"), seating, bots], () => {
    if (!between) {
      const mine = allowed("throw") && !bots.includes(state.turn);
      const words = mine ? `Throw for ${nameOf(state.turn)}` : state.paused ? "Paused" : `${nameOf(state.turn)} is throwing…`;
      return tray && button(words, () => request("virtual", { type: "throw" }), "main.wide", { "aria-disabled": String(!mine), "data-name": "throw" });
    }
    return h(
      ".stack",
      {},
      note("No hardware needed: computer players take the other seats."),
      row(TRIALS.map((trial) => button(trial.title, () => tryGame(trial), "main"))),
      row(
        seating.length < 16 && button("Add a computer player", () => fill(seating.length + 1), "quiet"),
        bots.length > 0 && button("Remove one", () => fill(seating.length - 1), "quiet"),
      ),
    );
  });
  const taken = hub.virtual.seats.filter(({ seat }) => seating.some((one) => one.seat === seat));
  const people = taken.filter(({ seat }) => !bots.includes(seat));
  const own = !between && !state.due && people.length <= 2 ? people : [];
  const spare = hub.virtual.seats.filter(({ seat }) => seat === emptySeats(seating)[0]);
  const others = [...taken.filter((one) => !own.includes(one)), ...spare];
  region("own-seats", [view, own], () => own.map(console_));
  region("other-seats", [view, others, seating], () => others.map(console_));
}
