// Between games: who sits where, and what to play.

import { act, asker, hub, sittersWithNoButtons } from "./hub.js";
import { label, listed } from "./labels.js";
import { chooseGrownUp, chooseOptions } from "./options.js";
import { openOrdering } from "./order.js";
import { closing, confirmFirst, openDialog } from "./overlays.js";
import { button, card, field, form, html, nameInput, note, nothing, range, row, submitButton, when } from "./parts.js";
import { spellingForm } from "./sound.js";
import { way } from "./ways.js";

const SEATS = 16;
const askForGames = asker();

/** What can be played by those who are seated. */
export function games() {
  const { seating, game_number: number, usual_options: usual } = hub.live;
  return askForGames("games", JSON.stringify([seating.length, number, usual]))?.games ?? [];
}

export function sitterAt(number) {
  return hub.live.seating.find(({ seat }) => seat === number);
}

export function emptySeats() {
  return range(1, SEATS).filter((seat) => !sitterAt(seat));
}

export function start(game, options, grownUp) {
  const lastSeat = hub.live.seating.at(-1)?.seat ?? 0;
  const players = range(1, lastSeat).map((seat) => sitterAt(seat)?.name ?? null);
  const begin = () => act({ type: "start", game: game.name, players, options, grown_up: grownUp });
  const away = hub.live.seating.filter(({ seat }) => hub.live.away.includes(seat));
  if (!game.has_secrets || away.length === 0) return begin();
  const names = listed(away.map((sitter) => sitter.label));
  return confirmFirst(label("lobby.away", { names }), label("lobby.start_anyway"), begin)();
}

/** A form that seats one more player, by `sit` or by `join`. */
export function newcomerForm(type) {
  const empty = emptySeats();
  if (empty.length === 0) return nothing;
  const seats = html`<select name="seat">${empty.map((seat) => html`<option>${seat}</option>`)}</select>`;
  return form(
    ({ name, seat = emptySeats()[0] }) => act({ type, seat: Number(seat), name }),
    field(label("lobby.name"), nameInput("name")),
    when(hub.live.wired.length > 0, () => field(label("lobby.seat"), seats)),
    submitButton(label("lobby.add")),
  );
}

function edit(sitter) {
  const { seat } = sitter;
  const rename = closing(({ name }) => act({ type: "sit", seat, name }));
  const stand = closing(() => act({ type: "stand", seat }));
  const nameField = field(label("lobby.name"), nameInput("name", sitter.name));
  const isNameFixed = hub.live.computers.includes(seat);
  openDialog(
    label("lobby.sitter", { seat, name: sitter.label }),
    when(!isNameFixed, () => form(rename, nameField, submitButton(label("lobby.rename"), "main"))),
    when(sitter.name, () => spellingForm(sitter)),
    row(button(label("lobby.stand"), stand, "danger")),
  );
}

function sitterButton(sitter) {
  const purpose = label("lobby.change", { seat: sitter.seat, name: sitter.label });
  return html`<button type="button" aria-label=${purpose} @click=${() => edit(sitter)}>
    <small>${sitter.seat}</small> <bdi>${sitter.label}</bdi>
    ${when(hub.live.away.includes(sitter.seat), () => html`<small class="away">${label("table.away")}</small>`)}
  </button>`;
}

export function playersPanel() {
  const { seating } = hub.live;
  return card(
    label("lobby.players"),
    when(seating.length > 0, () => row(seating.map(sitterButton))),
    when(seating.length > 2, () => row(button(label("order.title"), openOrdering, "quiet"))),
    when(way !== "party", () => newcomerForm("sit")),
    when(way === "party" && seating.length === 0, () => note(label("lobby.nobody_yet"))),
  );
}

function warningOfOpenRoles() {
  const { has } = hub.live;
  const names = listed(sittersWithNoButtons().map((sitter) => sitter.label));
  const warning = has.virtual_seats ? label("lobby.open_roles", { names }) : label("lobby.no_buttons", { names });
  return when(names, () => html`<p class="notice">${warning}</p>`);
}

function gamePanel(game) {
  if (game.why_not) return card(game.title, html`<p class="note why-not">${game.why_not}</p>`);
  const begin = (options, grownUp) => start(game, options, grownUp);
  const take = (one) => (one.is_for_little_ones ? chooseGrownUp(game, one, begin) : begin(one.options));
  const offer = (one) =>
    html`<button type="button" class="offer" ?disabled=${one.why_not} @click=${() => take(one)}>
      <b>${one.title}</b>
      ${when(one.about, () => html`<span>${one.about}</span>`)}
      <span>${one.why_not ?? one.length}</span>
      ${when(one.warning, () => html`<span class="notice">${one.warning}</span>`)}
    </button>`;
  const otherOptions = () => chooseOptions(game, begin);
  return card(
    game.title,
    when(game.has_secrets, warningOfOpenRoles),
    html`<div class="offers">${game.offers.map(offer)}</div>`,
    row(button(label("lobby.other_options"), otherOptions, "quiet")),
  );
}

/** Those with secrets, those without, or all. */
export function gamesPanels(withSecrets) {
  const proper = games().filter((game) => !game.is_drill && (withSecrets ?? game.has_secrets) === game.has_secrets);
  const drills = games().filter((game) => game.is_drill && game.offers.length > 0);
  const drillButtons = drills.map((drill) => button(drill.title, () => start(drill, {})));
  const hasHoods = drills.length > 0 && hub.live.wired.length > 0 && withSecrets !== false;
  return [when(hasHoods, () => card(label("lobby.drills"), row(drillButtons))), proper.map(gamePanel)];
}
