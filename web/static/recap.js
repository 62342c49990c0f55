// The story of a finished game, and the list of past ones.

import { asker, hub, request } from "./hub.js";
import { label } from "./labels.js";
import { openDialog } from "./overlays.js";
import { button, card, fold, html, note, nothing, tag, when } from "./parts.js";

const askForRecap = asker();

function standings({ headings, rows }) {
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

function story(recap) {
  const table = when(recap.rows.length > 0, () => standings(recap));
  return html`<div class="stack">${table}${recap.chapters.map(chapter)}</div>`;
}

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

async function openRecap({ number }) {
  const recap = await request(`past/${number}`);
  if (recap) openDialog(`${recap.title}, ${recap.day}`, story(recap), button(label("recap.all"), openPast, "quiet"));
}

function records(players) {
  const headings = [label("recap.won"), label("recap.player"), label("recap.played")];
  const rows = players.map(({ name, won, played }) => [won, name, played].map((text) => ({ text })));
  return when(rows.length > 0, () => standings({ headings, rows }));
}

export async function openPast() {
  const past = await request("past");
  if (!past) return;
  const entry = (game) =>
    html`<button type="button" class="offer" @click=${() => openRecap(game)}>
      <b>${game.title}</b><span>${game.summary}</span>
    </button>`;
  const list = html`<div class="offers">${past.games.map(entry)}</div>`;
  const contents = past.games.length > 0 ? [records(past.records), list] : note(label("recap.none"));
  openDialog(
    label("recap.past"),
    contents,
    past.notes.map((text) => note(text)),
  );
}
