// The page of a phone that stands over the tray.

import { stayAwake } from "./awake.js";
import { FrameSender } from "./frame-sender.js";
import { label } from "./labels.js";
import { button, card, html, note, render, when } from "./parts.js";
import { viewfinder } from "./viewfinder.js";

// The key stays in the address, so that a reload finds it: an https page has no storage in common with the http one.
const link = new URLSearchParams(location.hash.slice(1));
const key = link.get("camera");
const eye = new FrameSender(draw);

function warning() {
  const secure = new URL(location.href);
  secure.protocol = "https:";
  secure.port = link.get("port");
  return [
    html`<p>${label("eye.warning")}</p>`,
    html`<ol>
      <li>${label("eye.step_warning")}</li>
      <li>${label("eye.step_allow")}</li>
      <li>${label("eye.step_stand")}</li>
    </ol>`,
    html`<a class="button main" href=${secure}>${label("eye.go_on")}</a>`,
  ];
}

function sending() {
  return [
    viewfinder(eye, key),
    when(!eye.isOn, () => button(label("eye.start"), () => eye.start(key), "main wide")),
    note(label("eye.how")),
  ];
}

function contents() {
  if (!key) return note(label("eye.scan_again"));
  return isSecureContext ? sending() : warning();
}

function draw() {
  const page = html`<header><h1><img src="/static/icon.svg" alt="">${label("title")}</h1></header>
    <main class="stand">${card(label("eye.title"), contents())}</main>`;
  render(page, document.getElementById("page"));
  stayAwake(eye.isOn);
}

draw();
if (key && isSecureContext) eye.start(key);
