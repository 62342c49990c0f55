// Between games: who sits where, and what to play.

import { button, card, closing, field, fold, form, h, listed, nameInput, note, openDialog, range, region, row } from "./dom.js";
import { act, allowed, hub, request } from "./hub.js";

const SEATS = 16;
let games = [];
let gamesFor;

const length = (estimate) => estimate.why_not ?? `about ${estimate.minutes} min`;

export function start(game, options) {
  const { seating } = hub.live;
  const players = range(1, seating.at(-1)?.seat ?? 0).map((seat) => seating.find((one) => one.seat === seat)?.name ?? null);
  return act({ type: "start", game, players, options });
}

export function emptySeats(taken) {
  return range(1, SEATS).filter((seat) => !taken.some((one) => one.seat === seat));
}

/** A form that seats one more player, by `sit` or by `join`. */
export function newcomerForm(type) {
  const empty = emptySeats(hub.live.seating);
  const seats = h("select", { name: "seat" }, empty.map((seat) => h("option", {}, seat)));
  const add = ({ newcomer, seat }) => act({ type, seat: Number(seat), name: newcomer });
  return empty.length > 0 && form(add, field("Name", nameInput("newcomer")), field("Seat", seats), h("button", {}, "Add"));
}

function edit({ seat, name, label }) {
  const input = nameInput("renamed");
  input.value = name;
  const rename = closing(({ renamed }) => act({ type: "sit", seat, name: renamed }));
  const fixed = [...hub.live.phones, ...hub.live.bots].includes(seat);
  openDialog(
    `Seat ${seat}: ${label}`,
    !fixed && form(rename, field("Name", input), h("button.main", {}, "Rename")),
    row(button("Stand up", closing(() => act({ type: "stand", seat })), "danger")),
  );
}

function control(option, value) {
  const { name, kind } = option;
  if (kind === "switch") return h("input", { type: "checkbox", name, checked: value });
  if (kind === "choice") {
    return h("select", { name }, Object.entries(option.choices).map(([key, text]) => h("option", { value: key, selected: key === value }, text)));
  }
  return h("input", { type: "number", name, value, min: option.low, max: option.high, step: kind === "seconds" ? "any" : 1, placeholder: "usual" });
}

function chooseOptions(game) {
  const first = game.offers[0]?.options ?? {};
  const controls = game.options.map((option) => [option, control(option, first[option.name] ?? option.default)]);
  const valueOf = ({ kind }, input) => (kind === "switch" ? input.checked : kind === "choice" ? input.value : input.valueAsNumber);
  const chosen = () =>
    Object.fromEntries(controls.filter(([, input]) => input.value !== "").map(([option, input]) => [option.name, valueOf(option, input)]));
  const fields = (times) => h(".options", {}, controls.filter(([{ kind }]) => (kind === "seconds") === times).map(([{ label }, input]) => field(label, input)));
  const expected = h("p.note", { role: "status" });
  const estimate = async () => {
    const answer = await request("estimate", { game: game.name, options: chosen() });
    expected.textContent = answer ? length(answer) : "";
  };
  const timed = game.options.some(({ kind }) => kind === "seconds");
  openDialog(
    game.title,
    h("div", { onchange: estimate }, fields(false), timed && fold("Time limits, in seconds", fields(true))),
    row(button("Start", closing(() => start(game.name, chosen())), "main"), expected),
  );
  estimate();
}

function offers(game) {
  const offer = (one) =>
    button([h("b", {}, one.title), h("span", {}, length(one))], () => start(game.name, one.options), "offer", { disabled: Boolean(one.why_not) });
  return h(".offers", {}, game.offers.map(offer));
}

export function drawLobby(redraw) {
  const { seating } = hub.live;
  const open = allowed("start");
  if (open && gamesFor !== seating.length) {
    const asked = (gamesFor = seating.length);
    request("games").then((answer) => {
      if (asked !== gamesFor) return;
      if (answer) games = answer.games;
      else gamesFor = undefined;
      if (answer) redraw();
    });
  }
  const bare = seating.filter(({ seat }) => seat > hub.live.wired && !hub.live.phones.includes(seat));
  region("players", [open, seating, bare], () => {
    const sitters = seating.map((one) => button([h("small", {}, `${one.seat} `), one.label], () => edit(one), "", { "aria-label": `Change seat ${one.seat}, ${one.label}` }));
    const warning = bare.length > 0 && note(`For Mafia, these players still need a phone: ${listed(bare.map(({ label }) => label))}.`);
    return open && card("Players", sitters.length > 0 && row(sitters), newcomerForm("sit"), warning);
  });
  region("games", [open, games], () => {
    const drills = games.filter((game) => game.drill && game.offers.length > 0);
    const cards = games.filter((game) => !game.drill).map((game) =>
      card(game.title, game.why_not ? note(game.why_not) : [offers(game), row(button("Other options…", () => chooseOptions(game), "quiet"))]));
    return open && [cards, drills.length > 0 && card("Before a first Mafia game", row(drills.map((game) => button(game.title, () => start(game.name, {})))))];
  });
}
