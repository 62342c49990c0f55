// Build elements. Text always goes in as text, so a name can never become markup.

export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  for (const name of classes) if (name) element.classList.add(name);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...shown(children));
  return element;
}

const shown = (children) => children.flat(Infinity).filter((child) => child || child === 0);
const drawn = new Map();

/** Redraw the element `id` only when `facts` change, keeping the focus, open folds and half-typed text. */
export function region(id, facts, draw) {
  const key = JSON.stringify(facts);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  const root = document.getElementById(id);
  const name = (element) => element.dataset.name ?? element.name ?? "";
  const label = (element) => name(element) || element.textContent;
  const all = (selector) => [...root.querySelectorAll(selector)];
  const focused = root.contains(document.activeElement) && label(document.activeElement);
  const open = all("details[open]").map(name);
  const typed = new Map(all("input[type=text]").map((input) => [input.name, input.value]));
  root.replaceChildren(...shown([draw()]));
  for (const fold of all("details")) fold.open ||= open.includes(name(fold));
  for (const input of all("input[type=text]")) input.value = typed.get(input.name) ?? input.value;
  if (focused) all("button, input, select, summary").find((element) => label(element) === focused)?.focus({ preventScroll: true });
}

export const button = (text, onclick, kind = "", attributes = {}) =>
  h(`button.${kind}`, { type: "button", onclick, ...attributes }, text);
export const card = (title, ...children) => h("section.card", {}, h("h2", {}, title), children);
export const row = (...children) => h(".row", {}, children);
export const note = (...text) => h("p.note", {}, text);
export const fold = (title, ...children) => h("details", { "data-name": title }, h("summary", {}, title), children);
export const field = (text, control) => h("label.field", {}, h("span", {}, text), control);
export const range = (from, to) => Array.from({ length: Math.max(0, to - from + 1) }, (_, at) => from + at);
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
export const nameInput = (name) => h("input", { type: "text", name, maxlength: 40, autocomplete: "off" });

export function form(submit, ...children) {
  const onsubmit = async (event) => {
    event.preventDefault();
    const inputs = [...event.target.querySelectorAll("input[type=text]")];
    if (!(await submit(Object.fromEntries(new FormData(event.target))))) return;
    // The form may have been drawn again meanwhile.
    for (const input of inputs) for (const twin of document.getElementsByName(input.name)) twin.value = "";
  };
  return h("form.row", { onsubmit }, children);
}

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** Face 0 is a die that was neither a 1 nor a 6. */
export function die(face) {
  const pips = PIPS[face].map((at) => h("i", { style: { "grid-area": `${Math.floor(at / 3) + 1} / ${(at % 3) + 1}` } }));
  return h(`span.die.face-${face}`, { role: "img", "aria-label": face || "neither 1 nor 6" }, pips);
}

export function openDialog(title, ...children) {
  const dialog = document.getElementById("dialog");
  const head = h(".dialog-head", {}, h("h2", { id: "dialog-title" }, title), button("Close", closeDialog, "quiet"));
  dialog.replaceChildren(head, ...shown(children));
  if (!dialog.open) dialog.showModal();
}

export const closeDialog = () => document.getElementById("dialog").close();
export const closing = (job) => async (...values) => {
  const result = await job(...values);
  if (result) closeDialog();
  return result;
};

export const confirmFirst = (title, yes, job) => () => openDialog(title, row(button(yes, closing(job), "danger")));

let toastTimer;
export function toast(text) {
  const element = document.getElementById("toast");
  const clear = () => {
    element.textContent = "";
    if (element.popover && element.matches(":popover-open")) element.hidePopover();
  };
  clear();
  element.textContent = text;
  element.showPopover?.(); // above any open dialog
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clear, 6000);
}
