// Looking after the hub from the host's page: a check-up, the everyday settings, its Wi-Fi, and switching it off.

import { fetchFile, hub, localTime, request, upload } from "./hub.js";
import { label } from "./labels.js";
import { chooseUsualOptions } from "./options.js";
import { confirmFirst, openDialog, toast } from "./overlays.js";
import { button, field, fold, form, html, note, row, select, submitButton, when } from "./parts.js";
import { openSound } from "./sound.js";

const JOINING_SECONDS = 120;

function save(blob, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
}

async function saveReport() {
  const report = await request("report");
  if (report) save(new Blob([JSON.stringify(report, null, 2)], { type: "application/json" }), "mafia-hub-report.json");
}

async function saveBackup() {
  const backup = await fetchFile("backup");
  if (backup) save(backup, `mafia-hub-${localTime().slice(0, 10)}.backup`);
  else toast(label("unreachable"));
}

async function restoreBackup({ target }) {
  const restored = await upload("restore", target, label("care.restoring"));
  if (restored) toast(label("care.restored", { added: restored.added, known: restored.known }));
}

function openBackups() {
  openDialog(
    label("care.backups"),
    note(label("care.backups_how")),
    button(label("care.backup"), saveBackup),
    html`<label class="button">${label("care.restore")}<input class="unseen" type="file" @change=${restoreBackup}></label>`,
  );
}

function finding({ title, ok, detail }) {
  const verdict = ok ? label("care.fine") : label("care.fault");
  return html`<li class=${ok ? "fine" : "fault"}>
    <span role="img" aria-label=${verdict}>${ok ? "✓" : "✗"}</span>
    <p><b>${title}</b><br>${detail}</p>
  </li>`;
}

async function openCheckUp() {
  openDialog(label("care.check"), note(label("care.checking")));
  const found = await request("checks");
  if (!found) return;
  openDialog(
    label("care.check"),
    html`<ul class="findings">${found.checks.map(finding)}</ul>`,
    button(label("care.report"), saveReport),
    note(label("care.report_how")),
  );
}

function usualOptions(game) {
  const keep = (options) => request("settings", { game: game.name, options });
  return button(game.title, () => chooseUsualOptions(game, keep));
}

async function openSettings() {
  const [settings, shelf] = await Promise.all([request("settings"), request("games")]);
  if (!settings || !shelf) return;
  const change = (values) => request("settings", values).then(openSettings);
  const language = select(Object.entries(settings.languages), settings.language, (code) => change({ language: code }));
  const rates = [["", label("care.mains_unknown")], ...[50, 60].map((hertz) => [`${hertz}`, `${hertz} Hz`])];
  const mains = select(rates, `${settings.mains ?? ""}`, (hertz) => change({ mains: Number(hertz) || null }));
  openDialog(
    label("care.settings"),
    field(label("care.language"), language),
    when(hub.live.has.own_camera, () => [field(label("care.mains"), mains), note(label("care.mains_how"))]),
    note(label("care.usual")),
    row(shelf.games.filter((game) => !game.is_drill).map(usualOptions)),
  );
}

/** A browser keeps the key for one address only. */
function stayingHost({ key, own_link: ownLink }) {
  return [
    note(label("care.stay_host"), html` <b>${key}</b>`),
    when(ownLink, () => html`<a class="button" href=${ownLink}>${label("care.own_link")}</a>`),
  ];
}

async function changeNetwork(wifi, name, wanted) {
  if (!(await request("wifi", wanted))) return;
  openDialog(label("care.wifi"), html`<p role="status">${label("care.joining", { name })}</p>`, stayingHost(wifi));
  for (let waited = 0; waited < JOINING_SECONDS && !failure(); waited++) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
  if (failure()) openWifi();
}

function failure() {
  return hub.live.notices.find(({ about }) => about === "wifi");
}

function network(wifi, { id, name, is_own: isOwn, is_active: isActive }) {
  const title = isOwn ? label("care.own_wifi", { name }) : name;
  if (isActive) return html`<p>${label("care.in_use", { name: title })}</p>`;
  return button(label("care.use", { name: title }), () => changeNetwork(wifi, name, { id }));
}

async function openWifi() {
  const wifi = await request("wifi");
  if (!wifi) return;
  const typed = (name) => html`<input type="text" name=${name} autocomplete="off" autocapitalize="off">`;
  const joining = form(
    ({ name, password }) => changeNetwork(wifi, name, { name: name.replace(/^ +| +$/g, ""), password }),
    field(label("care.wifi_name"), typed("name")),
    field(label("care.wifi_password"), typed("password")),
    submitButton(label("care.join")),
  );
  openDialog(
    label("care.wifi"),
    when(failure(), () => html`<p class="notice">${failure().text}</p>`),
    wifi.networks.sort((one, other) => other.is_active - one.is_active).map((one) => network(wifi, one)),
    note(label("care.address"), html` <b>${wifi.address}</b>`),
    fold(label("care.another_wifi"), html`<div class="one-a-line">${joining}</div>`),
    note(label("care.wifi_how")),
    stayingHost(wifi),
  );
}

export function openCare() {
  const switchOff = confirmFirst(label("care.really_off"), label("care.off"), () => request("off", {}));
  const forget = confirmFirst(label("care.really_forget"), label("care.forget"), () => request("usb-seats/forget", {}));
  openDialog(
    label("care.title"),
    button(label("menu.sound"), () => openSound(hub.live.volume)),
    button(label("care.settings"), openSettings),
    button(label("care.check"), openCheckUp),
    button(label("care.backups"), openBackups),
    html`<a class="button" href="/cards/table" target="_blank">${label("care.card")}</a>`,
    when(hub.live.wired.length > 0, () => button(label("care.forget"), forget)),
    when(hub.live.has.appliance, () => [
      button(label("care.wifi"), openWifi),
      button(label("care.off"), switchOff, "danger"),
    ]),
  );
}
