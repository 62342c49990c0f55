// What a camera's owner sees while aiming it.

import { label } from "./labels.js";
import { field, html, when } from "./parts.js";

function chooser(eye, key) {
  const option = (camera) => html`<option value=${camera.deviceId}>${camera.label}</option>`;
  const choose = ({ target }) => eye.start(key, target.value || undefined);
  const options = [html`<option value="">${label("lobby.usual")}</option>`, eye.cameras.map(option)];
  return field(label("eye.which"), html`<select @change=${choose}>${options}</select>`);
}

export function viewfinder(eye, key) {
  return html`<div class="viewfinder" ?hidden=${!eye.isOn}>${eye.video}<i></i></div>
    <p class="eye-status ${eye.isHeard ? "" : "notice"}" role="status">${eye.status}</p>
    ${when(eye.cameras.length > 1, () => chooser(eye, key))}`;
}
