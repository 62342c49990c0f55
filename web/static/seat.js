// This phone as a seat. At night it looks the same, and asks the same taps, whatever the role.

import { button, card, closing, count, field, fold, form, h, nameInput, note, openDialog, region, row } from "./dom.js";
import { allowed, connect, hub, keep, nameOf, player, request, seatCode } from "./hub.js";
import { ROLES } from "./ring.js";

const HOLD_MS = 1500;
const PEEK_MS = 3000;
const LIGHT = { on: "Light on", off: "Light off", blink: "Blinking" };

export const lamp = (light) => h(`.lamp.${light}`, { role: "status" }, h("i"), LIGHT[light]);

/** YES and NO. Held for a second and a half, they pause and undo, as at a wired seat. */
export function seatButtons(view, send) {
  const one = (name, does) => {
    let timer;
    let held = false;
    const letGo = () => clearTimeout(timer);
    const onpointerdown = () => {
      held = false;
      timer = setTimeout(() => (held = true) && send({ button: name, hold: true }), HOLD_MS);
    };
    const tap = () => (held ? (held = false) : send({ button: name }));
    const events = { onpointerdown, onpointerup: letGo, onpointerleave: letGo, onpointercancel: letGo };
    return button([h("b", {}, name.toUpperCase()), h("span", {}, does)], tap, `press.${name}`, {
      ...events,
      oncontextmenu: (event) => event.preventDefault(),
      "data-name": `${name} ${view.seat}`,
    });
  };
  return h(".presses", {}, one("yes", view.buttons[0]), one("no", view.buttons[1]));
}

export function picker(view, send) {
  const name = (seat) =>
    button([seat === view.picked && "✓ ", nameOf(seat)], () => send({ pick: seat }), "pick", {
      "aria-pressed": String(seat === view.picked),
      "data-name": `pick ${seat}`,
    });
  return [note("Tap one name. Everyone does, whatever their role."), h(".picker", {}, view.choices.map(name))];
}

export function secrets(view) {
  const checks = view.checks.map((check) => ` ${nameOf(check.seat)} is ${check.mafia ? "" : "not "}mafia.`);
  return `Your role: ${ROLES[view.role] ?? "on your card"}.${checks.join("")}`;
}

function peek(event) {
  const shown = event.target.closest(".card").querySelector(".peek");
  shown.textContent = secrets(hub.seat);
  setTimeout(() => (shown.textContent = ""), PEEK_MS);
}

const send = (press) => request("seat", press);

export function drawSeat() {
  const { seat: view, live } = hub;
  const { state } = live;
  const me = view && live.seating.find((one) => one.seat === view.seat);
  const out = me && !state.actions.includes("start") && player(view.seat)?.in === false;
  const accusable = state.phase === "day" && !state.paused ? state.accusable : [];
  region("seat", [view, me, out, accusable], () => {
    if (view?.waiting) return card("Is this your seat?", note("Wait for the hub to ask, then press YES at the seat itself."));
    if (!me) return null;
    if (out) return card(me.label, note("You are not in play. You see what everyone sees."));
    const suspects = accusable.filter((seat) => seat !== view.seat);
    return h(
      "section.card.mine",
      { "aria-label": "Your seat" },
      h(".mine-head", {}, h("h2", {}, h("bdi", {}, me.label)), lamp(view.light)),
      view.choices?.length ? picker(view, send) : seatButtons(view, send),
      suspects.length > 0 && fold("Accuse by name", h(".picker", {}, suspects.map((seat) => button(nameOf(seat), () => send({ accuse: seat }), "pick")))),
      row(view.checks && button("Peek at my role", peek, "quiet"), button("Seat code", showCode, "quiet")),
      h("p.peek", { role: "status" }),
    );
  });
}

function showCode() {
  openDialog("Your seat code", h("p.code", {}, seatCode().replace(/(.{4})(?=.)/g, "$1-")), note("Keep it secret. In another browser, it brings you back to this seat."));
}

function useCode(token) {
  keep("token", token.trim());
  connect();
  return true;
}

async function claim(wish) {
  const given = await request("seats", wish);
  return given && useCode(given.token);
}

export const codeForm = () =>
  form(closing(({ code }) => useCode(code)), field("Seat code", nameInput("code")), h("button", {}, "Back to my seat"));

export function drawSit() {
  const { live } = hub;
  const open = allowed("sit") || allowed("join");
  const seats = live.seating.filter((one) => !live.bots.includes(one.seat));
  region("sit", [hub.hasKey, Boolean(hub.seat), open, seats, live.state.game], () => {
    if (!hub.hasKey || hub.seat) return null;
    const sit = open && form(({ me }) => claim({ name: me }), field("Your name", nameInput("me")), h("button.main", {}, "Sit down"));
    const take = (one) => button(`${one.seat}. ${one.label}`, () => claim({ seat: one.seat }));
    const back = [seats.length > 0 && h(".picker", {}, seats.map(take)), codeForm()];
    if (allowed("sit")) return card("Play on this phone", sit, fold("I already have a seat", back));
    return h("section.card", {}, fold("Play on this phone", sit, note(`${count(seats.length, "seat")} taken. Yours?`), back));
  });
}

