// The page's drawings. Each kind is one file, so that no request tells which of them is wanted.

import { fitted, html, when } from "./parts.js";

export function animal(number) {
  return html`<svg class="animal" viewBox="-60 -60 120 120" aria-hidden="true"><use href="/animals.svg#animal-${number}"></use></svg>`;
}

export function rolePicture(name) {
  return html`<svg class="role" viewBox="-60 -70 120 130" aria-hidden="true"><use href="/static/roles.svg#${name}"></use></svg>`;
}

export function drawing(name) {
  return html`<svg class="drawing of-${name}" viewBox="-60 -60 120 120" aria-hidden="true"><use href="/static/scenes.svg#${name}"></use></svg>`;
}

export const FEW = 3;

function portrait(one) {
  return html`<li class="portrait ${one.mark}">
    <span class="frame">${one.role ? rolePicture(one.role) : animal(one.animal)}</span>
    <bdi .style=${fitted(one.name)}>${one.name}</bdi> <small>${one.caption}</small>
  </li>`;
}

export function portraits({ portraits: shown }) {
  const kind = shown.length > FEW ? "many" : "";
  return when(shown.length > 0, () => html`<ul class="portraits ${kind}">${shown.map(portrait)}</ul>`);
}
