// What is being typed outlasts a redrawing that replaces its field.

const drafts = new Map();

/** A field is known by its label. Those in the dialog are never redrawn. */
function nameOf(input) {
  return input?.matches?.("#page input[type=text]:not([readonly])") ? input.labels[0]?.textContent : undefined;
}

document.addEventListener("input", ({ target }) => {
  if (nameOf(target)) drafts.set(nameOf(target), target.value);
});

export function forgetDrafts() {
  drafts.clear();
}

export function keepingWhatIsTyped(draw) {
  const focused = nameOf(document.activeElement);
  draw();
  for (const input of document.querySelectorAll("#page input")) {
    const name = nameOf(input);
    if (!input.value && drafts.get(name)) input.value = drafts.get(name);
    if (name && name === focused && document.activeElement === document.body) input.focus();
  }
}
