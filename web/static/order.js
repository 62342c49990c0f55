// Putting the players in the order in which they really sit.

import { act, hub, request } from "./hub.js";
import { label } from "./labels.js";
import { closing, openDialog } from "./overlays.js";
import { button, html, note, row, when } from "./parts.js";

function canAllPress() {
  const { seating, wired, phones } = hub.live;
  return seating.every(({ seat }) => wired.includes(seat) || phones.includes(seat));
}

/** `order` has the sitters who have been tapped so far. The last need not be. */
function ask(order, others, moment) {
  async function take(sitter) {
    const rest = others.filter((other) => other !== sitter);
    if (rest.length > 1) return ask([...order, sitter], rest, moment);
    const seats = [...order, sitter, ...rest].map(({ seat }) => seat);
    return closing(act)({ type: "reseat", order: seats }, moment);
  }
  const sitterButton = (sitter) => button(html`<bdi>${sitter.label}</bdi>`, () => take(sitter));
  const byPressing = closing(() => request("round-the-table", {}));
  openDialog(
    label("order.title"),
    html`<p role="status"><b>${label("order.ask", { name: order.at(-1).label })}</b></p>`,
    html`<div class="picker">${others.map(sitterButton)}</div>`,
    note(order.map((sitter) => sitter.label).join(" → ")),
    row(
      when(order.length > 1, () => button(label("order.again"), openOrdering, "quiet")),
      when(canAllPress(), () => button(label("order.by_pressing"), byPressing, "quiet")),
    ),
  );
}

export function openOrdering() {
  const [first, ...others] = hub.live.seating;
  ask([first], others, hub.live.table.moment);
}
