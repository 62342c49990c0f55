// The small parts that every panel is made of. lit-html puts values in as text, so a name can never become markup.

import { label } from "./labels.js";
import { html, nothing } from "./lit-html/lit-html.js";
import { forgetDrafts } from "./typing.js";

export { keyed } from "./lit-html/directives/keyed.js";
export { html, nothing, render } from "./lit-html/lit-html.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const FACES = [1, 2, 3, 4, 5, 6];

export function range(from, to) {
  return Array.from({ length: Math.max(0, to - from + 1) }, (_, at) => from + at);
}

/** What `draw` gives, or nothing at all. */
export function when(condition, draw) {
  return condition ? draw() : nothing;
}

export function button(text, onClick, kind = "") {
  return html`<button type="button" class=${kind} @click=${onClick}>${text}</button>`;
}

export function card(title, ...contents) {
  return html`<section class="card"><h2>${title}</h2>${contents}</section>`;
}

export function row(...contents) {
  return html`<div class="row">${contents}</div>`;
}

export function note(...text) {
  return html`<p class="note">${text}</p>`;
}

export function fold(title, ...contents) {
  return html`<details><summary>${title}</summary>${contents}</details>`;
}

export function field(text, control) {
  return html`<label class="field"><span>${text}</span>${control}</label>`;
}

export function nameInput(name, value = "") {
  return html`<input type="text" name=${name} value=${value} maxlength="40" autocomplete="off">`;
}

/** Each of the `choices` is a key and its text. */
export function select(choices, chosen, onChange) {
  const choice = ([key, text]) => html`<option value=${key} ?selected=${key === chosen}>${text}</option>`;
  return html`<select @change=${({ target }) => onChange(target.value)}>${choices.map(choice)}</select>`;
}

export function submitButton(text, kind = "") {
  return html`<button class=${kind}>${text}</button>`;
}

/** `submit` is given the form's values, and says whether they were taken. If so, the form is cleared. */
export function form(submit, ...contents) {
  async function onSubmit(event) {
    event.preventDefault();
    const sent = event.target;
    if (!(await submit(Object.fromEntries(new FormData(sent))))) return;
    forgetDrafts();
    sent.reset();
  }
  return html`<form class="row" @submit=${onSubmit}>${contents}</form>`;
}

const RULER_PIXELS = 100;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `700 ${RULER_PIXELS}px ${getComputedStyle(document.body).fontFamily}`;

/** The width of the longest word, by which the styles set it smaller, so that it need not be broken. */
export function fitted(name) {
  const widths = name.split(/[\s-]/).map((word) => ruler.measureText(word).width);
  return `--ems: ${Math.max(...widths) / RULER_PIXELS}`;
}

export function tag({ text, colour }) {
  return html`<span class="tag ${colour}" .style=${fitted(text)}>${text}</span>`;
}

/** Face 0 is one that nobody noted. */
export function faceName(face) {
  return face || label("table.unnoted");
}

export function die(face, isTelling = false) {
  const pip = (at) => html`<i .style=${`grid-area: ${Math.floor(at / 3) + 1} / ${(at % 3) + 1}`}></i>`;
  const kind = `die face-${face} ${isTelling ? "telling" : ""}`;
  return html`<span class=${kind} role="img" aria-label=${faceName(face)}>${PIPS[face].map(pip)}</span>`;
}
