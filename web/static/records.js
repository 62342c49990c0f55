// Past games, and each player's record. A host may strike a game out, and count two names as one player.

import { isHost, request } from "./hub.js";
import { label } from "./labels.js";
import { openDialog } from "./overlays.js";
import { button, field, html, note, row, select, submitButton, when } from "./parts.js";
import { standings, story } from "./recap.js";

function backButton() {
  return button(label("recap.all"), () => openPast(), "quiet");
}

async function openRecap({ number, is_struck: isStruck, is_finished: isFinished }) {
  const recap = await request(`past/${number}`);
  if (!recap) return;
  const strike = async () => (await request("strike", { number, is_struck: !isStruck })) && openPast();
  const strikeButton = () =>
    isStruck ? button(label("records.put_back"), strike) : button(label("records.strike"), strike, "danger");
  openDialog(
    recap.title,
    note(recap.day),
    when(isStruck, () => note(label("records.struck"))),
    story(recap),
    row(backButton(), when(isHost() && isFinished, strikeButton)),
  );
}

function openMerging({ records, merged }) {
  const merge = async (player, into) => (await request("merge", { player, into })) && openPast();
  function onSubmit(event) {
    event.preventDefault();
    const { player, into } = event.target.elements;
    merge(player.value, into.value);
  }
  const byName = [...records].sort((one, other) => one.name.localeCompare(other.name));
  const options = byName.map(({ player, name }) => html`<option value=${player}>${name}</option>`);
  const choose = (name) => html`<select name=${name} required><option></option>${options}</select>`;
  const part = ({ player, name, into }) => button(label("records.part", { name, into }), () => merge(player, null));
  openDialog(
    label("records.merge"),
    html`<form class="stack" @submit=${onSubmit}>
      ${field(label("records.this_name"), choose("player"))} ${field(label("records.counts_as"), choose("into"))}
      ${submitButton(label("records.merge_them"), "main")}
    </form>`,
    merged.map(part),
    backButton(),
  );
}

function recordsTable(records) {
  const headings = [label("recap.player"), label("recap.won"), label("recap.played")];
  const rows = records.map(({ name, won, played }) => [name, won, played].map((text) => ({ text })));
  return standings({ headings, rows });
}

function recordsPanel(past, shown) {
  const tables = [{ title: label("records.all"), records: past.records }, ...past.tables];
  const titles = tables.map(({ title }) => [title, title]);
  const table = tables.find(({ title }) => title === shown) ?? tables[0];
  const turnTo = (title) => {
    show(past, title);
    document.querySelector("#dialog select").focus();
  };
  return [
    field(label("records.title"), select(titles, table.title, turnTo)),
    recordsTable(table.records),
    row(
      html`<a class="button quiet" href="/api/past.csv" download>${label("records.spreadsheet")}</a>`,
      when(isHost(), () => button(label("records.merge"), () => openMerging(past), "quiet")),
    ),
  ];
}

function gameButton(game) {
  return html`<button type="button" class="offer" @click=${() => openRecap(game)}>
    <b>${game.title}</b><span>${game.summary}</span>
    ${when(game.is_struck, () => html`<span class="notice">${label("records.struck")}</span>`)}
  </button>`;
}

function show(past, shown) {
  const older = async () => {
    await openPast(past.skipped + past.games.length);
    document.getElementById("dialog").scrollTo(0, 0);
  };
  openDialog(
    label("recap.past"),
    when(past.records.length > 0 && !past.skipped, () => recordsPanel(past, shown)),
    past.games.length > 0 ? html`<div class="offers">${past.games.map(gameButton)}</div>` : note(label("recap.none")),
    when(past.has_more, () => button(label("records.older"), older)),
    past.notes.map((text) => note(text)),
  );
}

export async function openPast(skipped = 0) {
  const past = await request(`past?skip=${skipped}`);
  if (past) show({ ...past, skipped });
}
