// A form for a game's options, made from their declaration.

import { hub, report } from "./hub.js";
import { label } from "./labels.js";
import { closing, openDialog } from "./overlays.js";
import { field, fold, html, row, submitButton, when } from "./parts.js";

let estimatesAsked = 0;

function control(option, value) {
  const { name, kind } = option;
  if (kind === "switch") return html`<input type="checkbox" name=${name} ?checked=${value}>`;
  if (kind === "choice") {
    const choice = ([key, text]) => html`<option value=${key} ?selected=${key === value}>${text}</option>`;
    return html`<select name=${name}>${Object.entries(option.choices).map(choice)}</select>`;
  }
  return html`<input
    type="number"
    name=${name}
    value=${value ?? ""}
    min=${option.low}
    max=${option.high}
    step=${kind === "seconds" ? "any" : 1}
    placeholder=${label("lobby.usual")}
  >`;
}

/** A box to tick for each of the `sitters`. */
function seatsField({ name, label: text }, sitters, isTicked) {
  const box = ({ seat, label: who }) =>
    field(who, html`<input type="checkbox" value=${seat} ?checked=${isTicked(seat)}>`);
  return html`<fieldset class="sitters" name=${name}><legend>${text}</legend>${sitters.map(box)}</fieldset>`;
}

function tickedIn(fieldset) {
  return [...fieldset.querySelectorAll(":checked")].map((box) => Number(box.value));
}

function chosenIn(form, game) {
  const chosen = {};
  for (const { name, kind } of game.options) {
    const input = form.elements[name];
    if (kind === "seats") Object.assign(chosen, tickedIn(input).length > 0 && { [name]: tickedIn(input) });
    else if (kind === "switch") chosen[name] = input.checked;
    else if (kind === "choice") chosen[name] = input.value;
    else if (input.value !== "") chosen[name] = input.valueAsNumber;
  }
  return chosen;
}

/** The field may be out of view, so it is named beside the button. */
function slipIn(form) {
  const wrong = form.querySelector("input:invalid");
  return wrong ? `${wrong.closest("label").textContent.trim()}: ${wrong.validationMessage}` : "";
}

/** Options that are to be kept for later games are not judged by who sits at the table now. */
async function estimate(form, game) {
  const ticket = ++estimatesAsked;
  const reply = form.checkValidity() && (await report("estimate", { game: game.name, options: chosenIn(form, game) }));
  if (ticket !== estimatesAsked) return; // more has been typed since
  const answer = reply.ok && reply.answer;
  for (const { name } of answer ? game.options : []) {
    form.elements[name].closest("label, fieldset").hidden = answer.unused.includes(name);
  }
  const verdict = game.isForLater ? null : answer;
  form.querySelector("output").textContent = verdict ? (verdict.why_not ?? verdict.length) : slipIn(form);
  const warning = form.querySelector(".notice");
  warning.textContent = verdict?.warning ?? "";
  warning.hidden = !warning.textContent;
}

export function chooseOptions(game, start) {
  const verb = game.isForLater ? label("care.keep") : label("lobby.start");
  const usual = game.offers[0]?.options ?? {};
  function optionField(option) {
    const value = usual[option.name] ?? option.default;
    if (option.kind === "seats") return seatsField(option, hub.live.seating, (seat) => value?.includes(seat));
    return field(option.label, control(option, value));
  }
  const fields = (options) => html`<div class="options">${options.map(optionField)}</div>`;
  const times = game.options.filter(({ kind }) => kind === "seconds");
  const others = game.options.filter(({ kind }) => kind !== "seconds");
  function onSubmit(event) {
    event.preventDefault();
    closing(start)(chosenIn(event.target, game));
  }
  openDialog(
    game.title,
    html`<form id="options" class="stack" @submit=${onSubmit} @input=${(event) => estimate(event.currentTarget, game)}>
      ${fields(others)} ${when(times.length > 0, () => fold(label("lobby.times"), fields(times)))}
      <p class="notice" role="status" hidden></p>
      ${row(submitButton(verb, "main"), html`<output class="note"></output>`)}
    </form>`,
  );
  estimate(document.getElementById("options"), game);
}

export function chooseUsualOptions(game, keep) {
  const options = game.options.filter(({ kind }) => kind !== "seats");
  chooseOptions({ ...game, options, offers: [], isForLater: true }, keep);
}

/** Before a game for little ones. Only a seat with buttons or a phone can be in charge. */
export function chooseGrownUp(game, offer, start) {
  const { seating, wired, phones, computers } = hub.live;
  const people = seating.filter(({ seat }) => !computers.includes(seat));
  const able = people.filter(({ seat }) => [...wired, ...phones].includes(seat));
  const lists = game.options.filter(({ kind }) => kind === "seats");
  const own = hub.seat?.seat;
  const choice = ({ seat, label: name }) => html`<option value=${seat} ?selected=${seat === own}>${name}</option>`;
  function untick({ target }) {
    for (const box of target.form.querySelectorAll(`input[value="${target.value}"]`)) box.checked = false;
  }
  const grownUps = html`<select name="grown_up" @change=${untick}><option value="">${label("lobby.the_host")}</option>${able.map(choice)}</select>`;
  const list = (option) =>
    seatsField(option, people, (seat) => offer.options[option.name]?.includes(seat) ?? seat !== own);
  function onSubmit(event) {
    event.preventDefault();
    const { elements } = event.target;
    const ticked = Object.fromEntries(lists.map(({ name }) => [name, tickedIn(elements[name])]));
    closing(start)({ ...offer.options, ...ticked }, Number(elements.grown_up?.value) || undefined);
  }
  if (lists.length === 0) return start(offer.options);
  return openDialog(
    offer.title,
    html`<form class="stack" @submit=${onSubmit}>
      <div class="options">${when(able.length > 0, () => field(label("lobby.grown_up"), grownUps))}${lists.map(list)}</div>
      ${row(submitButton(label("lobby.start"), "main"))}
    </form>`,
  );
}
