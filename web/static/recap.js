// The story of a finished game.

import { asker, hub } from "./hub.js";
import { label } from "./labels.js";
import { card, fold, html, note, nothing, tag, when } from "./parts.js";

const PAGE_MS = 15000;
const PAGE_SHARE = 0.85;
const askForRecap = asker();

export function standings({ headings, rows }) {
  const cell = (one) => html`<td>${one.colour ? tag(one) : one.text}</td>`;
  return html`<table>
    <tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr>
    ${rows.map((cells) => html`<tr>${cells.map(cell)}</tr>`)}
  </table>`;
}

function chapter({ title, lines, is_folded: isFolded }) {
  const list = html`<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>`;
  return isFolded ? fold(title, list) : html`<div class="chapter"><h3>${title}</h3>${list}</div>`;
}

export function story(recap) {
  const table = when(recap.rows.length > 0, () => standings(recap));
  const remark = when(recap.note, () => note(recap.note));
  return html`<div class="stack">${remark}${table}${recap.chapters.map(chapter)}</div>`;
}

/** Nobody can scroll a TV, so a long story turns its own pages, and begins again. */
function turnThePage() {
  const side = document.querySelector(".on-table #side:not(:hover, :focus-within)");
  if (!side?.querySelector("#recap")) return;
  const isAtTheEnd = side.scrollTop + side.clientHeight >= side.scrollHeight - 1;
  side.scrollTo(0, isAtTheEnd ? 0 : side.scrollTop + PAGE_SHARE * side.clientHeight);
}

setInterval(turnThePage, PAGE_MS);

export function recapPanel() {
  const { table, game_number: number } = hub.live;
  if (!table.is_over) return nothing;
  // A correction can end the same game in another way.
  const recap = askForRecap(`past/${number}`, JSON.stringify([number, table]));
  return card(
    label("recap.title"),
    when(recap?.number === number, () => story(recap)),
  );
}
