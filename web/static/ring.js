// The table, drawn as a ring of seats round a message.

import { count, die, h, listed, range, region } from "./dom.js";
import { hub, nameOf } from "./hub.js";

export const ROLES = { mafia: "Mafia", police: "Police", medic: "Medic", town: "Town" };
const wide = matchMedia("(min-width: 900px)");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let lastThrow;

const wins = (state) => `${listed(state.winners.map((seat) => nameOf(seat)))} ${state.winners.length > 1 ? "win" : "wins"}!`;
const round = (state) => `Round ${state.round}${state.rounds ? ` of ${state.rounds}` : ""}`;
const night = (state) => `Night ${state.round}`;
const day = (state) => `Day ${state.round}`;

// For each phase: a small line above, the headline, and a line below.
const WORDS = {
  lobby: (s) => ["Welcome", s.players.length ? "Who else is playing?" : "Take a seat", s.players.length > 0 && `${s.players.length} at the table`],
  opening_roll: (s) => ["Who starts?", nameOf(s.turn), "rolls one die"],
  throw: (s) => [round(s), nameOf(s.turn), `throws ${count(s.due.count, "die", "dice")}`],
  chip_roll: (s) => ["The highest loses a chip", nameOf(s.turn), "rolls one die"],
  payout: (s) => ["Paying the winner", nameOf(s.turn), `throws ${count(s.due.count, "die", "dice")}`],
  deal: (s) => ["The deal", ROLES[s.calling] ?? "Heads down", Object.entries(s.setup).map(([role, n]) => `${n} ${role}`).join(" · ")],
  night: (s) => [night(s), s.calling ? `${ROLES[s.calling]}, look up` : "Heads down"],
  roll_call: (s) => [s.round ? `${night(s)}: roll call` : "Drill", nameOf(s.called) || "Get ready"],
  answer: (s) => [`${night(s)}: the police's answer`, nameOf(s.called) || "Watch your light"],
  day: (s) => [day(s), "Talk it over", `${s.needed} votes put someone out`],
  naming: (s) => [day(s), `${nameOf(s.offered)}?`, `${nameOf(s.accuser)} is choosing`],
  second: (s) => [`${nameOf(s.accuser)} accuses`, nameOf(s.accused), "Does anyone second it?"],
  case: (s) => [`The case against ${nameOf(s.accused)}`, nameOf(s.accuser), "speaks"],
  defence: (s) => ["The defence", nameOf(s.accused), "speaks"],
  vote: (s) => ["Secret vote", `Is ${nameOf(s.accused)} guilty?`, `It takes ${s.needed} votes`],
  over: (s) => ["Game over", s.side ? { town: "The town wins!", mafia: "The mafia win!" }[s.side] : s.winners.length ? wins(s) : "No winner"],
};

function badge(state, player) {
  const is = (field) => state[field] === player.seat;
  if (state.winners.includes(player.seat)) return ["winner", "★ Winner"];
  if (!player.in) return ["out", player.joining ? "Next round" : "Out"];
  if (is("turn")) return ["active", "To throw"];
  if (is("called") || is("offered")) return ["active", "Named"];
  if (is("accused")) return ["accused", "Accused"];
  if (is("accuser")) return ["active", "Accuser"];
  if (is("seconder")) return ["", "Second"];
  if (state.asking_for_night?.includes(player.seat)) return ["", "For night"];
  return player.roll ? ["", `Rolled ${player.roll}`] : ["", ""];
}

function holdings(state, player) {
  if (player.role) return h(`.role.${player.role}`, {}, ROLES[player.role]);
  if (!state.score || !player.in) return null;
  const tally = (kind, number, words) =>
    h(`span.tally.${kind}`, { role: "img", "aria-label": words }, range(1, Math.min(Math.max(number, 1), 7)).map(() => h("i")), h("b", {}, number));
  const score = player[state.score];
  const words = count(score, state.score.slice(0, -1));
  return h(
    ".holdings",
    {},
    tally("dice", player.dice, count(player.dice, "die", "dice")),
    state.score === "chips" ? tally("chips", score, words) : h("span.tally", { role: "img", "aria-label": words }, h("span.star", {}, "★"), h("b", {}, score)),
  );
}

function seat(live, player) {
  const [kind, words] = badge(live.state, player);
  const how = live.phones.includes(player.seat) ? "phone" : live.bots.includes(player.seat) ? "computer" : "";
  return h(
    `.seat.${kind}`,
    { role: "listitem", "data-seat": player.seat, style: { "--hue": player.seat * 67 + 300 } },
    words && h(".badge", {}, words),
    h(".number", {}, player.seat, how && h("span", {}, ` · ${how}`)),
    h("bdi.name", { title: player.name }, player.name),
    holdings(live.state, player),
  );
}

/** How many sit at the top, right, bottom and left. */
function sides(players) {
  const [longest, fewest] = wide.matches ? [5, 5] : [4, 7];
  const side = players < fewest ? 0 : Math.max(1, Math.ceil((players - 2 * (players > 12 ? longest : 3)) / 2));
  const top = Math.ceil((players - 2 * side) / 2);
  return [top, side, players - 2 * side - top, side];
}

function centre(state) {
  const [above, headline, below] = WORDS[state.phase]?.(state) ?? ["", state.phase];
  const last = state.phase !== "over" && state.last;
  return h(
    ".centre",
    {},
    state.setup && state.phase !== "over" && h(`.sky.${state.dark ? "moon" : "sun"}`),
    h("p.above", {}, above),
    h("h2.headline", {}, state.paused ? "Paused" : headline),
    !state.paused && below && h("p.below", {}, below),
    h("p", { id: "clock", role: "timer" }),
    last && h(".thrown", {}, h("span", {}, `${nameOf(last.seat)} threw`), h(".faces", {}, last.faces.map(die))),
  );
}

export function drawRing() {
  const { live } = hub;
  const { state } = live;
  region("ring", [state, live.phones, live.bots, wide.matches], () => {
    const seats = state.players.map((player) => seat(live, player));
    const groups = sides(seats.length).map((size, at) => size > 0 && h(`.side.side-${at}`, { role: "list" }, seats.splice(0, size)));
    return h(`.ring.${state.players.length > 8 ? "crowded" : ""}.${groups[1] ? "round" : ""}`, {}, h(".felt"), centre(state), groups);
  });
  drawClock();
  if (state.throws === lastThrow + 1 && state.last.passed_to && !calm.matches) passSixes(state.last);
  lastThrow = state.throws;
}

function drawClock() {
  const clock = hub.live?.clock;
  const element = document.getElementById("clock");
  if (!element) return;
  const left = clock && Math.max(0, Math.ceil(Math.min(clock.of, clock.left ?? clock.ends - hub.skew - performance.now() / 1000)));
  element.textContent = clock ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "";
}

function passSixes({ seat: from, passed_to: to, faces }) {
  const ring = document.querySelector(".ring");
  const place = (number) => {
    const [box, frame] = [ring.querySelector(`[data-seat="${number}"]`), ring].map((one) => one.getBoundingClientRect());
    return `translate(${box.x - frame.x + box.width / 2}px, ${box.y - frame.y + box.height / 2}px)`;
  };
  faces.filter((face) => face === 6).forEach((face, at) => {
    const flying = ring.appendChild(h(".flying", { "aria-hidden": "true" }, die(face)));
    const path = [{ transform: place(from) }, { transform: `${place(to)} rotate(360deg)` }];
    flying.animate(path, { duration: 1000, delay: at * 220, easing: "ease-in-out", fill: "both" }).onfinish = () => flying.remove();
  });
}

setInterval(drawClock, 250);
wide.addEventListener("change", () => hub.live && drawRing());
