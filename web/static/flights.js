// Show dice and chips on their way: to a neighbour, or into the box.

import { hub } from "./hub.js";
import { die, html, range, render } from "./parts.js";

const FLIGHT_MS = 1000;
const APART_MS = 220;
const MOST_CHIPS = 7;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let seen = null; // the table as it was last drawn

/** What is not on show, as on a phone's strip of three players, is stood in for by the middle of the table. */
function placeOf(selector) {
  const shown = (one) => [...document.querySelectorAll(one)].find((element) => element.getClientRects().length > 0);
  const box = (shown(selector) ?? shown(".centre, .strip"))?.getBoundingClientRect();
  return box && `translate(${box.x + box.width / 2}px, ${box.y + box.height / 2}px)`;
}

function fly({ thing, from, to }, at) {
  const start = placeOf(`[data-seat="${from}"]`);
  const end = placeOf(to ? `[data-seat="${to}"]` : ".of-box");
  if (!start) return;
  const flying = Object.assign(document.createElement("div"), { className: "flying" });
  flying.setAttribute("aria-hidden", "true");
  render(thing, document.body.appendChild(flying));
  const path = [
    { transform: `${start} rotate(0) scale(1)` },
    { transform: `${end} rotate(360deg) scale(${to ? 1 : 0.3})` },
  ];
  const timing = { duration: FLIGHT_MS, delay: at * APART_MS, easing: "ease-in-out", fill: "both" };
  flying.animate(path, timing).onfinish = () => flying.remove();
}

function diceThatGo({ seat: from, passed, passed_to: neighbour, dropped }) {
  const flight = (to) => (face) => ({ thing: die(face, true), from, to });
  return [...passed.map(flight(neighbour)), ...dropped.map(flight(null))];
}

function chipsThatGo(before, now) {
  const chips = (player) => player?.tallies.find(({ icon }) => icon === "chip")?.number;
  const gain = (player) => chips(player) - chips(before.find(({ seat }) => seat === player.seat)) || 0;
  const to = now.find((player) => gain(player) > 0)?.seat;
  const flight = (player) => ({ thing: html`<i class="chip"></i>`, from: player.seat, to });
  return now.flatMap((player) => range(1, Math.min(MOST_CHIPS, -gain(player))).map(() => flight(player)));
}

/** After each drawing. */
export function flyWhatHasMoved() {
  const { table } = hub.live;
  const isNewThrow = seen && table.last?.number === (seen.last?.number ?? 0) + 1;
  if (isNewThrow && !calm.matches)
    [...diceThatGo(table.last), ...chipsThatGo(seen.players, table.players)].forEach(fly);
  seen = table;
}
