// What lies over the page: one dialog, and one passing message.

import { label } from "./labels.js";
import { button, html, keyed, render, row } from "./parts.js";

const TOAST_MS = 6000;
const dialog = document.getElementById("dialog");
const toastElement = document.getElementById("toast");
let toastTimer;

export function openDialog(title, ...contents) {
  const head = html`<div class="dialog-head">
    <h2 id="dialog-title">${title}</h2>
    ${button(label("close"), () => dialog.close(), "quiet")}
  </div>`;
  // A new key each time, so that nothing typed into the last dialog stays.
  render(keyed({}, [head, contents]), dialog);
  if (!dialog.open) dialog.showModal();
}

export function closeDialog() {
  dialog.close();
}

/** Does `job`, and closes the dialog if that went well. */
export function closing(job) {
  return async (...values) => {
    const result = await job(...values);
    if (result) dialog.close();
    return result;
  };
}

export function confirmFirst(question, yes, job) {
  return () => openDialog(question, row(button(yes, closing(job), "danger")));
}

export function clearToast() {
  clearTimeout(toastTimer);
  toastElement.textContent = "";
  if (toastElement.popover && toastElement.matches(":popover-open")) toastElement.hidePopover();
}

export function toast(text) {
  clearToast();
  toastElement.textContent = text;
  toastElement.showPopover?.(); // above any open dialog
  toastTimer = setTimeout(clearToast, TOAST_MS);
}
